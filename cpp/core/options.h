#pragma once

#include <span>
#include <string_view>

#include "core/value.h"

namespace fogwalk {

/// The numbers that an option accepts. Infinity passes only if `infinite` is set.
struct Range {
  double min = -kInfinity;
  double max = kInfinity;
  bool above_min = false;  ///< `min` itself is refused.
  bool infinite = false;

  /// NaN is in no range.
  bool contains(double number) const;
};

inline constexpr Range kAnyNumber{.infinite = true};
inline constexpr Range kPositive{.min = 0, .max = kMaxMagnitude, .above_min = true};
inline constexpr Range kNonNegative{.min = 0, .max = kMaxMagnitude};
inline constexpr Range kModerate{.min = -kMaxMagnitude, .max = kMaxMagnitude};
inline constexpr Range kShare{.min = 0, .max = 1};

/// The one declaration of an option. Checks, TypeScript types, element attributes, settings
/// panels and the reference page all come from it.
struct Option {
  enum Type {
    flag,
    integer,
    number,
    choice,
    text,
    numbers,  ///< One number, or one for each variable.
    vector,
    matrix,
    data,  ///< Nested, and checked by whatever reads it.
  };

  const char* name;
  Type type;
  Range range = {};
  /// For `choice`, "a|b|c" with the default first. For `data`, the TypeScript type.
  const char* shape = nullptr;
  /// A constant default: a number, or 0 or 1 for a flag.
  double fallback = kNaN;
  /// The default in words, if it depends on something else.
  const char* automatic = nullptr;
  const char* help;
};

using OptionTable = std::span<const Option* const>;

inline constexpr Option kSeed{.name = "seed",
                              .type = Option::integer,
                              .range = {.min = 0, .max = 4294967295.0},
                              .automatic = "a random one",
                              .help = "The same seed gives the same run."};

/// The table as data, for the build to export.
Value describe(OptionTable table);

/// Refuses a value that breaks the option's rule. `prefix` goes before the name in the message.
void check(const Option& option, const Value& value, std::string_view prefix = "");

/// What a caller gave, checked against a table.
class Options {
 public:
  /// Refuses unknown names and broken rules. `prefix` locates nested data: "obstacles[2].".
  Options(Value given, OptionTable table, std::string_view prefix = "");

  const Value& given() const { return given_; }
  bool has(const Option& option) const { return find(option) != nullptr; }
  /// The given value, or null.
  const Value* find(const Option& option) const;

  // Each reader gives the caller's value, else `fallback`, else the option's constant default.
  bool flag(const Option& option) const;
  bool flag(const Option& option, bool fallback) const;
  double number(const Option& option) const;
  double number(const Option& option, double fallback) const;
  Index integer(const Option& option) const;
  Index integer(const Option& option, Index fallback) const;
  /// The position of the choice in the option's list, as an enum in the same order.
  template <class Enum>
  Enum choice(const Option& option, Enum fallback = Enum{}) const {
    return static_cast<Enum>(choice_index(option, static_cast<int>(fallback)));
  }
  /// One number for each of `count` things, which a wrong length's message calls `things`.
  Vector numbers(const Option& option, Index count, double fallback,
                 const char* things = "variables") const;

 private:
  int choice_index(const Option& option, int fallback) const;

  Value given_;
};

}  // namespace fogwalk

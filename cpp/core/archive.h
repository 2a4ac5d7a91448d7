#pragma once

#include <cstdint>
#include <string>
#include <type_traits>

#include "core/options.h"

namespace fogwalk {

/// As far as a method can wander at `kLargestSpread`.
inline constexpr Range kCoordinate{.min = -1e160, .max = 1e160};
inline constexpr Range kSpread{.min = kSmallestSpread, .max = kLargestSpread};
inline constexpr Range kCountRange{.min = 0, .max = kMaxCount};

/// Saves or restores an object through its one list of fields: `void fields(Archive&)`.
///
/// An object is restored by constructing it from its options and then reading its fields over
/// it, so a vector or matrix must have the shape that it has already. Whatever does not fit is an
/// `Error`: saved text is a user's input.
class Archive {
 public:
  /// An archive that saves.
  Archive();
  /// An archive that restores from `saved`, which must outlive it.
  explicit Archive(const Value& saved, std::string path = "");

  bool restoring() const { return source_ != nullptr; }
  Value take() { return std::move(target_); }

  /// Numbers must be finite, unless the range is `infinite`, which here also lets NaN through.
  void field(const char* name, double& number, const Range& range = {});
  void field(const char* name, Vector& numbers, const Range& range = {});
  void field(const char* name, Matrix& numbers, const Range& range = {});
  void field(const char* name, bool& flag);
  void words(const char* name, std::span<uint32_t> words);

  /// An integer or enum from 0 to `max`.
  template <class Integer>
  void count(const char* name, Integer& value, double max = kMaxCount) {
    value = static_cast<Integer>(whole(name, static_cast<int64_t>(value), max));
  }

  /// A matrix whose number of columns varies, up to `max`.
  void columns(const char* name, Matrix& points, Index max, const Range& range = {});
  /// A vector whose length varies, up to `max`.
  void entries(const char* name, Vector& numbers, Index max, const Range& range = {});

  /// Any number of indices below `size`.
  void indices(const char* name, std::vector<Index>& indices, Index size);
  /// Each index below `size` once, or none at all.
  void order(const char* name, std::vector<Index>& indices, Index size);

  /// A member with its own `fields`.
  template <class Part>
  void part(const char* name, Part& member) {
    nest(name, &member,
         [](void* self, Archive& inner) { static_cast<Part*>(self)->fields(inner); });
  }

  /// Refuses a restored state that breaks a rule which ties fields together.
  void require(bool consistent, const char* name) const;

 private:
  int64_t whole(const char* name, int64_t value, double max);
  void nest(const char* name, void* member, void (*fields)(void*, Archive&));
  const Value& read(const char* name) const;
  void read_numbers(const char* name, const Value& list, std::span<double> out,
                    const Range& range) const;

  const Value* source_ = nullptr;
  std::string path_;
  Value target_;
};

}  // namespace fogwalk

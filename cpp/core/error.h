#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace fogwalk {

/// Refused input. The message names the field, the value and the rule.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A piece of a message: text or a number. There are a thousand of them, so each is two stores.
struct Piece {
  static constexpr int kTerminated = -1;
  static constexpr int kNumber = -2;

  Piece(const char* words) : text(words), size(kTerminated) {}
  Piece(std::string_view words) : text(words.data()), size(static_cast<int>(words.size())) {}
  Piece(const std::string& words);
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Piece(Number value) : number(static_cast<double>(value)), size(kNumber) {}

  union {
    const char* text;
    double number;
  };
  int size;
};

std::string join(std::initializer_list<Piece> pieces);

/// Throws an `Error`: `fail({"sigma is ", sigma, "; it must be above 0"})`.
[[noreturn]] void fail(std::initializer_list<Piece> pieces);

/// `; did you mean "name"?` if `typed` is a likely misspelling. Otherwise, given what the names are
/// called, `; the options are a, b, c`, and else nothing.
std::string did_you_mean(std::string_view typed, std::span<const std::string_view> names,
                         const char* called = nullptr);

}  // namespace fogwalk

#pragma once

#include <concepts>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/types.h"

namespace fogwalk {

/// JSON-like data: the one form in which options, states and saves enter and leave the core.
/// Nothing here is inline, because each copy would cost download size.
class Value {
 public:
  /// `numbers` is a list of numbers only, `floats` is bulk data for drawing (a Float32Array in
  /// JavaScript), and `foreign` stands for what is not data, such as a function.
  enum class Kind { null, flag, number, text, numbers, list, record, foreign, floats };

  Value();
  Value(bool flag);
  Value(double number);
  template <std::integral Integer>
  Value(Integer number) : Value(static_cast<double>(number)) {}
  Value(const char* text);
  Value(std::string_view text);
  Value(const std::string& text);
  Value(const Vector& numbers);
  explicit Value(Kind kind);
  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  static Value record();
  static Value list();
  static Value foreign(std::string_view description);
  static Value numbers(std::span<const double> numbers);
  static Value texts(const std::vector<std::string>& texts);
  static Value floats(std::vector<float> floats);
  /// A list with one entry for each column: points, or the rows of a symmetric matrix.
  static Value columns(const Matrix& matrix);

  Kind kind() const { return kind_; }
  bool is(Kind kind) const { return kind_ == kind; }

  // Each reader gives zero or nothing for another kind.
  bool flag() const { return number_ != 0; }
  double number() const { return number_; }
  const std::string& text() const { return text_; }
  const std::vector<double>& numbers() const { return numbers_; }
  std::vector<double>& numbers() { return numbers_; }
  const std::vector<float>& floats() const { return floats_; }
  /// The entries of a list, or the fields of a record in the order of `keys`.
  const std::vector<Value>& items() const { return items_; }
  const std::vector<std::string>& keys() const { return keys_; }
  Vector vector() const;
  /// The inverse of `columns`. The entries must be lists of numbers of one length.
  Matrix matrix() const;

  /// A record's field, or null.
  const Value* find(std::string_view key) const;
  /// A record's field. A missing one is an error.
  const Value& operator[](std::string_view key) const;

  // These add or replace a record's field. The overloads keep the temporary out of the caller.
  Value& set(const char* key, Value value);
  Value& set(const char* key, double number);
  Value& set(const char* key, const Vector& numbers);
  Value& set(const char* key, const char* text);
  template <std::integral Integer>
  Value& set(const char* key, Integer number) {
    return set_integer(key, static_cast<double>(number), std::same_as<Integer, bool>);
  }
  Value& push(Value item);

  /// A short form for error messages.
  std::string show() const;

 private:
  Value& set_integer(const char* key, double number, bool is_flag);

  Kind kind_ = Kind::null;
  double number_ = 0;
  std::string text_;
  std::vector<double> numbers_;
  std::vector<float> floats_;
  std::vector<Value> items_;
  std::vector<std::string> keys_;
};

}  // namespace fogwalk

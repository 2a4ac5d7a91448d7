#include "core/value.h"

#include <algorithm>

#include "core/error.h"

namespace fogwalk {

Value::Value() = default;
Value::Value(bool flag) : kind_(Kind::flag), number_(flag) {}
Value::Value(double number) : kind_(Kind::number), number_(number) {}
Value::Value(const char* text) : Value(std::string_view(text)) {}
Value::Value(std::string_view text) : kind_(Kind::text), text_(text) {}
Value::Value(const std::string& text) : Value(std::string_view(text)) {}
Value::Value(const Vector& numbers)
    : kind_(Kind::numbers), numbers_(numbers.data(), numbers.data() + numbers.size()) {}
Value::Value(Kind kind) : kind_(kind) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) { return *this = Value(other); }
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

Value Value::record() { return Value(Kind::record); }
Value Value::list() { return Value(Kind::list); }

Value Value::foreign(std::string_view description) {
  Value result(description);
  result.kind_ = Kind::foreign;
  return result;
}

Value Value::numbers(std::span<const double> numbers) {
  Value result(Kind::numbers);
  result.numbers_ = std::vector<double>(numbers.data(), numbers.data() + numbers.size());
  return result;
}

Value Value::texts(const std::vector<std::string>& texts) {
  Value result = list();
  for (const std::string& text : texts) result.push(text);
  return result;
}

Value Value::floats(std::vector<float> floats) {
  Value result(Kind::floats);
  result.floats_ = std::move(floats);
  return result;
}

Value Value::columns(const Matrix& matrix) {
  Value result = list();
  const auto rows = static_cast<size_t>(matrix.rows());
  for (Index j = 0; j < matrix.cols(); ++j) result.push(numbers({matrix.data() + j * rows, rows}));
  return result;
}

Vector Value::vector() const {
  Vector result(numbers_.size());
  std::ranges::copy(numbers_, result.data());
  return result;
}

Matrix Value::matrix() const {
  const size_t rows = items_.empty() ? 0 : items_[0].numbers_.size();
  for (const Value& item : items_) {
    if (!item.is(Kind::numbers) || item.numbers_.size() != rows) {
      fail({show(), " must be lists of numbers, all of one length"});
    }
  }
  Matrix result(rows, items_.size());
  double* out = result.data();
  for (const Value& item : items_) out = std::ranges::copy(item.numbers_, out).out;
  return result;
}

const Value* Value::find(std::string_view key) const {
  for (size_t i = 0; i < keys_.size(); ++i) {
    if (keys_[i] == key) return &items_[i];
  }
  return nullptr;
}

const Value& Value::operator[](std::string_view key) const {
  const Value* field = find(key);
  if (field == nullptr) fail({key, " is missing"});
  return *field;
}

Value& Value::set(const char* key, Value value) {
  if (const Value* field = find(key)) {
    items_[field - items_.data()] = std::move(value);
    return *this;
  }
  keys_.emplace_back(key);
  return push(std::move(value));
}

Value& Value::set(const char* key, double number) { return set(key, Value(number)); }
Value& Value::set(const char* key, const Vector& numbers) { return set(key, Value(numbers)); }
Value& Value::set(const char* key, const char* text) { return set(key, Value(text)); }

Value& Value::set_integer(const char* key, double number, bool is_flag) {
  return set(key, is_flag ? Value(number != 0) : Value(number));
}

Value& Value::push(Value item) {
  items_.push_back(std::move(item));
  return *this;
}

std::string Value::show() const {
  constexpr size_t kMostItems = 4;
  constexpr size_t kMostBytes = 60;
  switch (kind_) {
    case Kind::null:
      return "null";
    case Kind::flag:
      return flag() ? "true" : "false";
    case Kind::number:
      return join({number_});
    case Kind::text: {
      size_t end = std::min(text_.size(), kMostBytes);
      while (end > 0 && (text_[end] & 0xC0) == 0x80) --end;  // Not inside a UTF-8 character.
      return join(
          {"\"", std::string_view(text_).substr(0, end), end < text_.size() ? "…" : "", "\""});
    }
    case Kind::foreign:
      return text_;
    default:
      break;
  }
  std::string text;
  const size_t count = numbers_.size() + items_.size();
  for (size_t i = 0; i < std::min(count, kMostItems); ++i) {
    if (i > 0) text += ", ";
    if (is(Kind::record)) text += join({keys_[i], ": "});
    text += is(Kind::numbers) ? join({numbers_[i]}) : items_[i].show();
  }
  if (count > kMostItems) text += ", …";
  return is(Kind::record) ? join({"{", text, "}"}) : join({"[", text, "]"});
}

}  // namespace fogwalk

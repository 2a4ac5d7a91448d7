#include "core/json.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace fogwalk {
namespace {

using Kind = Value::Kind;

bool json_has(double number) {
  return std::isfinite(number) && (number != 0 || !std::signbit(number));
}

/// A list or record with `change` applied to each entry.
Value map_items(const Value& value, Value (*change)(const Value&)) {
  Value result(value.kind());
  for (size_t i = 0; i < value.items().size(); ++i) {
    Value item = change(value.items()[i]);
    if (value.is(Kind::record)) {
      result.set(value.keys()[i].c_str(), std::move(item));
    } else {
      result.push(std::move(item));
    }
  }
  return result;
}

}  // namespace

Value to_json_data(const Value& value) {
  if (value.is(Kind::number) && !json_has(value.number())) return value.show();
  if (!std::ranges::all_of(value.numbers(), json_has)) {
    Value list = Value::list();
    for (const double number : value.numbers()) list.push(to_json_data(number));
    return list;
  }
  return value.items().empty() ? value : map_items(value, to_json_data);
}

Value from_json_data(const Value& value) {
  if (value.is(Kind::text)) {
    for (const double special : {kNaN, kInfinity, -kInfinity, -0.0}) {
      if (value.text() == join({special})) return special;
    }
  }
  if (value.items().empty()) return value;
  Value result = map_items(value, from_json_data);
  if (value.is(Kind::record)) return result;
  Value numbers(Kind::numbers);
  for (const Value& item : result.items()) {
    if (!item.is(Kind::number)) return result;
    numbers.numbers().push_back(item.number());
  }
  return numbers;
}

}  // namespace fogwalk

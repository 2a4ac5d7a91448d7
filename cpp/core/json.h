#pragma once

#include "core/value.h"

namespace fogwalk {

/// JSON has no NaN, infinities or negative zero. These write them as text, and read them back.
Value to_json_data(const Value& value);
Value from_json_data(const Value& value);

}  // namespace fogwalk

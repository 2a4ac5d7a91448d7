#pragma once

#include "core/value.h"

namespace fogwalk {

/// One generation of CMA-ES in two variables, in the terms of Hansen's tutorial (arXiv 1604.00772).
/// They are read off a runner's views on either side of it, so they show what the method really
/// did. It is null where the step between them was anything else, such as a restart or a probe.
Value anatomy(const Value& before, const Value& after);

}  // namespace fogwalk

#pragma once

#include "core/random.h"
#include "surrogate/acquisition.h"
#include "surrogate/belief.h"

namespace fogwalk {

inline Index first_design_size(Index dimension) { return 2 * dimension + 2; }

/// The next `count` points to evaluate, in the unit cube. Those of the first design spread out,
/// and the rest maximize the acquisition. `belief` is left as it was.
Matrix propose(Belief& belief, Acquisition acquisition, Index count, Random& random);

}  // namespace fogwalk

#pragma once

#include "core/value.h"

namespace fogwalk {

/// What Bayesian optimization makes of some evaluations, in one or two variables.
///
/// `request` is {dimension, points, values, exact, rbf, ucb, seed, side}, with the points one after
/// another, in the unit cube. The result has the point to try `next`, and whether the first design
/// is still `spreading`. Once two values differ it also has `lengthScales` and five `fields` on a
/// grid with `side` nodes each way, the first variable running fastest: the posterior's mean, the
/// two edges of its band of ±2 deviations, the deviation on the model's own scale, and the
/// acquisition. It then also has `peakIsKnown`, which says that the acquisition is higher at the
/// best known point than at the next.
Value posterior(const Value& request);

}  // namespace fogwalk

#include "analysis/posterior.h"

#include <algorithm>
#include <cmath>

#include "surrogate/proposal.h"

namespace fogwalk {
namespace {

double worth_at(Belief& belief, Acquisition acquisition, const double* x, const Prediction& at) {
  const double value = worth(acquisition, at, belief.incumbent_mean()).value;
  return worth_with_risk(acquisition, value, belief.log_chance(x));
}

/// The acquisition's `summit` may be narrower than the grid, so its nearest node takes its
/// `height`.
Matrix fields(Belief& belief, Acquisition acquisition, Index dimension, Index side,
              const double* summit, double height) {
  Matrix fields(dimension == 1 ? side : side * side, 5);
  const auto last = static_cast<double>(side - 1);
  const Warp& warp = belief.warp();
  const double nearest =
      std::rint(summit[0] * last) + (dimension == 1 ? 0 : std::rint(summit[1] * last) * (last + 1));
  for (Index i = 0; i < fields.rows(); ++i) {
    const Index row = i / side;
    const double x[] = {static_cast<double>(i % side) / last, static_cast<double>(row) / last};
    const Prediction at = belief.process().predict(x);
    double value = worth_at(belief, acquisition, x, at);
    if (i == static_cast<Index>(nearest)) value = std::max(value, height);
    fields(i, 0) = warp.invert(at.mean);
    fields(i, 1) = warp.invert(at.mean - 2 * at.deviation);
    fields(i, 2) = warp.invert(at.mean + 2 * at.deviation);
    fields(i, 3) = at.deviation;
    fields(i, 4) = is_logarithm(acquisition) ? std::exp(value) : value;
    if (value == -kInfinity) fields(i, 4) = kNaN;
  }
  return fields;
}

}  // namespace

Value posterior(const Value& request) {
  const auto dimension = static_cast<Index>(request["dimension"].number());
  const std::vector<double>& values = request["values"].numbers();
  Belief belief(request["rbf"].flag() ? Kernel::rbf : Kernel::matern52, dimension);
  for (size_t i = 0; i < values.size(); ++i) {
    belief.observe(&request["points"].numbers()[i * dimension], values[i]);
  }
  // A search gains from magnifying the values that cluster at a minimum, but on a figure's linear
  // axis that model is all spikes. Nor may the mean be seen to miss values that are exact.
  belief.update({.noise = request["exact"].flag() ? -22.0 : 1.0,
                 .knee_depth = 3 * static_cast<double>(dimension)});

  const Acquisition acquisition = request["ucb"].flag() ? Acquisition::ucb : Acquisition::ei;
  Random random(static_cast<uint32_t>(request["seed"].number()), values.size());
  Value result = Value::record();
  const Matrix next = propose(belief, acquisition, 1, random);
  result.set("next", Value::columns(next).items()[0]);
  result.set("spreading", belief.observations().size() < first_design_size(dimension));
  if (belief.informed()) {
    const auto side = static_cast<Index>(request["side"].number());
    const auto height = [&](const double* x) {
      return worth_at(belief, acquisition, x, belief.process().predict(x));
    };
    const bool known = height(next.data()) < height(belief.incumbent().data());
    const double* summit = known ? belief.incumbent().data() : next.data();
    result.set("peakIsKnown", known);
    result.set("lengthScales", belief.length_scales());
    result.set("fields", Value::columns(
                             fields(belief, acquisition, dimension, side, summit, height(summit))));
  }
  return result;
}

}  // namespace fogwalk

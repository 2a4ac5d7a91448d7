#include <algorithm>

#include "control/controller.h"
#include "control/options.h"
#include "control/trace.h"
#include "core/error.h"
#include "sampling/weights.h"

namespace fogwalk::control {

namespace {

constexpr Option kRolloutCount{
    .name = "rollouts", .type = Option::integer, .range = {.min = 0}, .help = ""};

}  // namespace

Value Controller::explain(const Value& wanted) const {
  check(kRolloutCount, wanted);
  if (origin_.size() == 0) fail({"there is nothing to explain; call plan(state) first"});
  const Index samples = rollouts_.samples();
  const auto count = static_cast<Index>(std::min<double>(wanted.number(), samples));
  const double numbers = static_cast<double>(count) * (settings_->horizon + 1) * origin_.size();
  if (numbers > kMaxNumbers) {
    fail({"the rollouts' paths have ", numbers, " numbers; the limit is ", kMaxNumbers});
  }

  // The best half shows where the weight is, and an even spread of the rest shows the cloud.
  Ranking ranking;
  rank(rollouts_.costs(), ranking);
  const Index best = count - count / 2;
  std::vector<float> paths(static_cast<size_t>(numbers));
  float* out = paths.data();
  Value places(Value::Kind::numbers);
  Value weights = places;
  for (Index i = 0; i < count; ++i) {
    const double stride = i < best ? 1 : static_cast<double>(samples - best) / (count - best);
    const auto place = best - 1 + static_cast<Index>((i - best + 1) * stride);
    const Index sample = ranking[place];
    places.numbers().push_back(place);
    weights.numbers().push_back(weights_[sample]);
    const Matrix states = trace(task(), origin_, rollouts_.sequence(sample)).states;
    out = std::copy_n(states.data(), states.size(), out);
  }
  Value shown = Value::record();
  shown.set("ranks", places).set("weights", weights);
  shown.set("paths", Value::floats(std::move(paths)));

  const Trace planned = trace(task(), origin_, solution_);
  Value result = Value::record();
  result.set("plan", Value::columns(solution_)).set("path", Value::columns(planned.states));
  result.set("costs", name_costs(task(), planned.costs)).set("rollouts", std::move(shown));
  result.set("meanCosts", name_costs(task(), rollouts_.mean_terms()));
  return result;
}

Value Controller::describe() const {
  Value description = task().describe();
  description.set("samples", settings_->samples).set("horizon", settings_->horizon);
  description.set("seed", settings_->options.number(kSeed, 0));
  return description;
}

}  // namespace fogwalk::control

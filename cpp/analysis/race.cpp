#include "analysis/race.h"

#include <algorithm>
#include <cmath>

#include "core/algebra.h"
#include "core/error.h"
#include "optimizers/search_options.h"
#include "problems/landscape.h"

namespace fogwalk {
namespace {

constexpr size_t kMaxRunners = 8;
/// The most numbers in the past of all runners together: 24 MB.
constexpr double kRoom = 3e6;
/// Without a target, a run ends this close to a known minimum.
constexpr double kCloseEnough = 1e-10;

/// The value at the bottom of the basin that holds `start`.
double basin_floor(Objective& objective, const Value& start, double step) {
  constexpr int kBudget = 300;
  Value options = Value::record();
  options.set("method", "nelder-mead").set("x0", start).set("sigma", step).set("seed", 0);
  options.set("maxEvaluations", kBudget).set("confirm", false);
  Search search(options);
  Vector values(objective.dimension() + 1);
  while (search.stop() == StopReason::none) {
    const Matrix& points = search.ask();
    objective.evaluate_exact(points.data(), points.cols(), values.data());
    search.tell_values(values.data(), points.cols());
  }
  return search.best_value();
}

}  // namespace

Race::Race(const Value& setup, const Objective* function) {
  const std::vector<Value>& runs = setup["runs"].items();
  if (runs.empty() || runs.size() > kMaxRunners) {
    fail({"there are ", runs.size(), " runs; a figure has from 1 to ", kMaxRunners});
  }
  const auto objective_of = [&](const Value& owner) {
    const Index dimension = given_dimension(runs[0]["options"]);
    return function != nullptr ? function->for_run(0)
                               : make_objective(owner["objective"], dimension);
  };
  rules_ = {.objective = objective_of(setup),
            .scores_best = setup["scoresBest"].flag(),
            .curvature = setup["curvature"].flag(),
            .keeps_points = setup["keepsPoints"].flag(),
            .dissects = setup["dissects"].flag(),
            .zooms = setup["zooms"].flag(),
            .room = kRoom / static_cast<double>(runs.size())};
  if (const Value* target = setup.find("target")) {
    rules_.target = target->number();
  } else if (const Value known = facts(); known["minimum"].is(Value::Kind::number)) {
    rules_.target = known["minimum"].number() + kCloseEnough;
  }
  for (const Value& run : runs) {
    runners_.push_back(std::make_unique<Runner>(rules_, run["options"], *objective_of(run)));
  }
}

double Race::due() const {
  double soonest = kInfinity;
  for (const auto& runner : runners_) soonest = std::min(soonest, runner->due());
  return soonest;
}

void Race::step() {
  if (due() == kInfinity) return;
  clock_ = due();
  for (const auto& runner : runners_) {
    if (runner->due() == clock_) runner->step();
  }
}

Value Race::view() {
  Value runs = Value::list();
  for (const auto& runner : runners_) runs.push(runner->view());
  Value view = Value::record();
  view.set("clock", clock_).set("runs", std::move(runs));
  return view;
}

Value Race::records() {
  Value records = Value::list();
  for (const auto& runner : runners_) {
    records.push(runner->evaluations() == clock_ ? runner->record() : Value());
  }
  return records;
}

Value Race::save() {
  Value runs = Value::list();
  for (const auto& runner : runners_) runs.push(runner->save());
  Value saved = Value::record();
  saved.set("clock", clock_).set("runs", std::move(runs));
  return saved;
}

void Race::restore(const Value& saved) {
  clock_ = saved["clock"].number();
  for (size_t i = 0; i < runners_.size(); ++i) runners_[i]->restore(saved["runs"].items()[i]);
}

Value Race::facts() { return describe(*rules_.objective); }

Value Race::heights(const Value& points) {
  const Matrix columns = points.matrix();
  if (columns.rows() != rules_.objective->dimension()) fail({"the points have the wrong size"});
  Vector values(columns.cols());
  rules_.objective->evaluate_exact(columns.data(), columns.cols(), values.data());
  return values;
}

Value Race::map(const Value& request) {
  Value with_floor = request;
  if (request["descends"].flag()) {
    const Vector across = request["across"].vector();
    const double half_width = std::sqrt(dot(across.data(), across.data(), across.size()));
    with_floor.set("floor", basin_floor(*rules_.objective, request["centre"], half_width / 16));
  }
  return objective_map(*rules_.objective, with_floor);
}

}  // namespace fogwalk

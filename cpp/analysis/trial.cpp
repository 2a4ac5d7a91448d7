#include "analysis/trial.h"

#include <algorithm>
#include <cmath>

#include "control/drive.h"
#include "optimizers/search.h"
#include "optimizers/search_options.h"

namespace fogwalk {
namespace {

class Trace {
 public:
  void add(double at, double value) {
    at_.push_back(at);
    values_.push_back(value);
  }
  double last_at() const { return at_.empty() ? 0 : at_.back(); }
  double last_value() const { return values_.back(); }

  Value describe() const {
    Value trace = Value::record();
    trace.set("at", Value::numbers(at_)).set("values", Value::numbers(values_));
    return trace;
  }

 private:
  std::vector<double> at_;
  std::vector<double> values_;
};

/// A lucky noisy value must not end a search that is judged at its mean.
Value without_target(Value options) {
  options.set(kTarget.name, -kInfinity);
  return options;
}

/// A search that converges in another valley has not succeeded, so a known minimum within the
/// bounds stands in for a target. It is NaN if there is none.
double known_target(Objective& objective, const Space& space) {
  constexpr double kCloseEnough = 1e-8;
  const Matrix minima = objective.minima();
  double target = kNaN;
  for (Index j = 0; j < minima.cols(); ++j) {
    bool inside = true;
    for (Index i = 0; i < minima.rows(); ++i) {
      inside &= minima(i, j) >= space.lower()[i] && minima(i, j) <= space.upper()[i];
    }
    if (inside) objective.evaluate_exact(&minima(0, j), 1, &target);
  }
  return target + kCloseEnough;
}

class SearchTrial final : public Trial {
 public:
  SearchTrial(const Value& options, const Objective& objective, bool at_mean)
      : target_(read_search_options(options).number(kTarget)),
        at_mean_(at_mean),
        search_(at_mean ? without_target(options) : options, &objective),
        objective_(objective.for_run(search_.seed())) {
    if (std::isnan(target_)) target_ = known_target(*objective_, search_.space());
    search_.evaluate_start_first();
  }

  bool advance(int steps) override {
    for (int i = 0; i < steps && !over_; ++i) {
      search_.step(*objective_);
      double value = search_.best_value();
      if (at_mean_) objective_->evaluate_exact(search_.picture(false).mean.data(), 1, &value);
      over_ = value <= target_ || search_.stop() != StopReason::none;
      // Curves are drawn on a logarithmic axis, where closer points would not show.
      if (over_ || search_.evaluations() > 1.02 * trace_.last_at()) {
        trace_.add(search_.evaluations(), value);
      }
    }
    return over_;
  }

  Value outcome() const override {
    Value outcome = search_.result();
    outcome.set("f", trace_.last_value()).set("trace", trace_.describe());
    if (at_mean_) outcome.set("x", search_.picture(false).mean);
    const bool reached = trace_.last_value() <= target_;
    if (reached) outcome.set("stop", stop_name(StopReason::target));
    if (!std::isnan(target_)) outcome.set("succeeded", reached);
    return outcome;
  }

 private:
  double target_;
  const bool at_mean_;
  Search search_;
  const std::unique_ptr<Objective> objective_;
  Trace trace_;
  bool over_ = false;
};

class ControlTrial final : public Trial {
 public:
  explicit ControlTrial(const Value& options) : drive_(options) {}

  bool advance(int steps) override {
    for (int i = 0; i < steps && !drive_.finished(); ++i) {
      drive_.step();
      trace_.add(drive_.totals().steps, drive_.totals().cost);
    }
    return drive_.finished();
  }

  Value outcome() const override {
    const control::Drive::Totals& totals = drive_.totals();
    Value outcome = Value::record();
    outcome.set("cost", totals.cost).set("effectiveSamples", totals.effective_samples);
    outcome.set("collisions", totals.collisions).set("arrived", totals.arrived);
    outcome.set("succeeded", drive_.succeeded()).set("trace", trace_.describe());
    return outcome;
  }

 private:
  control::Drive drive_;
  Trace trace_;
};

}  // namespace

Value scatter_start(const Value& options, const Objective* objective) {
  constexpr uint32_t kOwnStream = 0x5ca7;
  Value scattered = options;
  const Options given = read_search_options(options);
  if (given.has(kX0) || given.has(kSimplex)) return scattered;

  // Only the bounds count, so that rivals start at the same point whatever their sigma.
  const MethodRow& method = chosen_method(given);
  const Space own(given, method, objective);
  Value bounds = Value::record();
  bounds.set(kLower.name, own.lower()).set(kUpper.name, own.upper());
  const Space usual(read_search_options(bounds), method, objective);
  const Vector floor = objective != nullptr ? objective->lower() : own.lower();
  const Vector ceiling = objective != nullptr ? objective->upper() : own.upper();

  Random random(static_cast<uint32_t>(given.number(kSeed, 0)), kOwnStream);
  Vector start = usual.start();
  for (Index i = 0; i < start.size(); ++i) {
    const double x = start[i];
    const double reach = usual.scale()[i] / 2;
    const double low = std::max(std::max(x - reach, own.lower()[i]), std::min(x, floor[i]));
    const double high = std::min(std::min(x + reach, own.upper()[i]), std::max(x, ceiling[i]));
    start[i] = low + (high - low) * random.uniform();
  }
  scattered.set(kX0.name, start);
  // A sigma that followed x0 would again lead a simplex onto the origin. But a method that samples
  // a built-in's whole domain does so only without one.
  if (!given.has(kSigma) && (method.has(kConverges) || floor[0] == -kInfinity)) {
    scattered.set(kSigma.name, usual.scale());
  }
  return scattered;
}

std::unique_ptr<Trial> create_search_trial(const Value& options, const Value& objective,
                                           bool at_mean) {
  const auto made = make_objective(objective, given_dimension(options));
  return std::make_unique<SearchTrial>(scatter_start(options, made.get()), *made, at_mean);
}

std::unique_ptr<Trial> create_control_trial(const Value& options) {
  return std::make_unique<ControlTrial>(options);
}

}  // namespace fogwalk

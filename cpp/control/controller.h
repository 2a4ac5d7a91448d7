#pragma once

#include "control/noise_tuner.h"
#include "control/rollouts.h"

namespace fogwalk::control {

enum class Weighting { mppi, cem, best, icem };

/// A controller's options, checked and with the defaults filled in.
struct Settings {
  explicit Settings(const Value& given);

  Options options;
  Task task;
  Index samples;
  Index horizon;
  Weighting weighting;
  Index elite_count;
  /// 0 if it is solved for in each step.
  double temperature;
  double gamma;
  Noise noise;
  /// Whether the size of the noise is found while running.
  bool tuned;
};

/// What one update decided.
struct Decision {
  Vector action;
  double effective_samples = 0;
  /// 0 for the weightings that have none.
  double temperature = 0;
};

/// Sampling-based model-predictive control: perturb the plan, roll each sample out, weigh the
/// samples by their costs, and take their mean as the new plan.
class Controller {
 public:
  explicit Controller(const Value& options);
  virtual ~Controller();

  /// One update from `state`, after which the plan shifts by a step.
  const Decision& decide(const Vector& state);

  /// Changes options and keeps the plan. A null returns an option to its default.
  void update(const Value& changes);

  // The same for callers' data, which is checked.
  Value plan(const Value& state);
  /// The model's next state. The action is clamped to its range.
  Value advance(const Value& state, const Value& action) const;

  /// The last `Decision`, as data.
  Value decision() const;
  /// The last update: its plan, that plan's path and costs by term, and `wanted` rollouts.
  Value explain(const Value& wanted) const;
  /// The task and the settings in use.
  Value describe() const;

  const Task& task() const { return settings_->task; }
  const Rollouts& rollouts() const { return rollouts_; }
  const Vector& weights() const { return weights_; }
  /// The last update's plan, before the shift.
  const Matrix& solution() const { return solution_; }
  /// The plan that the next update starts from.
  Matrix& nominal() { return nominal_; }

  /// All that later updates depend on, besides the options.
  void fields(Archive& archive);

 protected:
  virtual void draw_noise(Matrix& block);

 private:
  void adopt(const Value& options);
  Index solve(const Vector& state);
  bool reject_bad_mean(const Vector& state);
  void simulate(const Vector& state);
  void inject_kept(Index block);
  void weigh(Index finite);
  void shift_plan();
  void keep_elites(Index finite);

  std::unique_ptr<Settings> settings_;
  Random random_{0};
  Matrix nominal_;
  /// iCEM's elites from the last update, each a column of offsets from the shifted plan.
  Matrix kept_;
  NoiseTuner tuner_;

  /// Where the last update started. Empty if there is none to explain.
  Vector origin_;
  Rollouts rollouts_;
  Matrix trials_;
  Vector weights_;
  Matrix solution_;
  Decision decision_;
};

/// `options` with `changes` laid over them. A null removes an option.
Value merge(const Value& options, const Value& changes);

}  // namespace fogwalk::control

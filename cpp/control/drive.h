#pragma once

#include "control/controller.h"

namespace fogwalk::control {

/// One closed-loop run, a step at a time: the controller plans, and its own model moves.
class Drive {
 public:
  struct Totals {
    Index steps = 0;
    /// J, the cost of the steps taken.
    double cost = 0;
    /// The mean of K_eff.
    double effective_samples = 0;
    /// The steps that ended inside an obstacle.
    Index collisions = 0;
    /// Whether any step ended at the goal.
    bool arrived = false;
  };

  /// Takes a controller's options, and `start` and `steps`.
  explicit Drive(const Value& options);

  /// Whether it has taken its `steps`. It may go on.
  bool finished() const { return totals_.steps >= length_; }
  void step();

  const Totals& totals() const { return totals_; }
  bool at_goal() const { return controller_.task().at_goal(state_); }
  /// Whether it has hit nothing, and has arrived if there is a goal.
  bool succeeded() const {
    return totals_.collisions == 0 && (totals_.arrived || !controller_.task().has_goal());
  }
  /// The totals, the state, J by term, and the last step's decision.
  Value summary() const;

  Value explain(const Value& rollouts) const { return controller_.explain(rollouts); }
  Value describe() const;

  /// Changes the controller's options, apart from the model.
  void update(const Value& changes);
  /// A disturbance before the next step, as [x, y] in m/s. It replaces any other since the last
  /// step.
  void push(const Value& velocity);

  /// A checkpoint, which a drive with the same options can restore.
  Value save();
  void restore(const Value& saved);

 private:
  explicit Drive(const Options& options);
  void fields(Archive& archive);

  Controller controller_;
  Index length_;
  Vector state_;
  /// The state that the last step left.
  Vector unpushed_;
  Vector costs_;
  Totals totals_;
};

}  // namespace fogwalk::control

#pragma once

#include <optional>

#include "control/kernels.h"
#include "core/options.h"

namespace fogwalk::control {

/// What a controller is asked to do: a model, its limits, and the goal and obstacles that apply
/// to the model's variables x and y.
class Task {
 public:
  explicit Task(const Options& options);

  const Model& model() const { return *model_; }
  double dt() const { return dt_; }
  Index state_size() const { return std::ssize(model_->state_names); }
  Index control_size() const { return std::ssize(model_->control_names); }
  /// The model's cost terms, then "goal" and "obstacles" if there is a scene.
  const std::vector<std::string>& terms() const { return model_->term_names; }
  const Vector& lower() const { return lower_; }
  const Vector& upper() const { return upper_; }
  double half_range(Index control) const { return upper_[control] / 2 - lower_[control] / 2; }
  /// The nearest value that the control may take.
  double clamp(Index control, double value) const;

  /// Puts each lane at `start`, with no cost so far. The batch points into `state` and `costs`.
  Batch begin(const Vector& start, Index lanes, Matrix& state, Matrix& costs) const;
  /// One step of each sample: the dynamics, then every cost term.
  void step(const Batch& batch) const;

  bool has_goal() const { return built_in_ == BuiltIn::pendulum || scene_.pull != 0; }
  /// Whether a state is within 0.3 m of the goal, or the pendulum within 0.3 rad of upright.
  bool at_goal(const Vector& state) const;
  /// Whether a step with these costs, one for each term, ended inside an obstacle.
  bool collided(const Vector& costs) const { return has_scene() && costs[costs.size() - 1] > 0; }

  /// Adds a velocity in the plane, as far as the model can move that way. A model of formulas takes
  /// it in its variables vx and vy.
  void push(Vector& state, double x, double y) const;

  /// The names, `dt`, `lower`, `upper`, `goal` and `obstacles`, with the defaults filled in.
  Value describe() const;

 private:
  bool has_scene() const { return x_ >= 0; }
  void read_ranges(const Options& options);
  void read_scene(const Options& options);

  std::unique_ptr<Model> model_;
  std::optional<BuiltIn> built_in_;
  double dt_;
  Vector lower_, upper_;
  Index x_ = -1;
  Index y_ = -1;
  Scene scene_;
  /// The scene as options give it.
  Value goal_;
  Value obstacles_ = Value::list();
};

/// Refuses anything but one finite number for each name. `field` is the argument's name.
Vector read_vector(const char* field, const Value& given, const std::vector<std::string>& names);

/// The position of `name`, or -1.
Index position_of(const std::vector<std::string>& names, std::string_view name);

}  // namespace fogwalk::control

#pragma once

#include "control/model.h"

/// The inner loops of a rollout, each across the samples of a batch.
namespace fogwalk::control {

struct Disc {
  double x, y, squared_radius;
};

/// What one step costs in the plane.
struct Scene {
  double goal_x = 0;
  double goal_y = 0;
  /// The factor on the squared distance to the goal.
  double pull = 0;
  /// The cost of being strictly inside any disc.
  double penalty = 0;
  std::vector<Disc> discs;
};

/// out ← scale in, in double precision.
void widen(const float* in, double scale, double* out, Index lanes);

/// Turns noise into controls: ε ← clamp(mean + ε, lower, upper).
void perturb(double* noise, double mean, double lower, double upper, Index lanes);

/// Adds the goal's cost to the first row of `costs`, and the obstacles' to the second.
void add_scene_costs(const Scene& scene, const double* x, const double* y, double* costs,
                     Index lanes);

/// The built-ins' cost for each second is this times the squared speed.
inline constexpr double kSpeedWeight = 0.1;

void step_point_mass(const Batch& batch, double dt);

}  // namespace fogwalk::control

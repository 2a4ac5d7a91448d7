#pragma once

#include "control/task.h"

namespace fogwalk::control {

/// What follows from one control sequence.
struct Trace {
  /// A column for the start, and one after each step.
  Matrix states;
  /// The sum of each cost term.
  Vector costs;
};

Trace trace(const Task& task, const Vector& state, const Matrix& controls);

/// Moves `state` on by one step, and gives its costs by term. A step to a state that is not finite
/// is refused.
Vector take_step(const Task& task, Vector& state, const Vector& action);

/// The name of a variable that Euler's method makes swing ever wider under these controls, or null.
const char* unstable_variable(const Task& task, const Vector& state, const Matrix& controls);

/// Costs by their terms' names.
Value name_costs(const Task& task, const Vector& costs);

}  // namespace fogwalk::control

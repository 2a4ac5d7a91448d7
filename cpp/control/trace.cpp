#include "control/trace.h"

#include <cmath>

#include "core/algebra.h"
#include "core/error.h"

namespace fogwalk::control {

Trace trace(const Task& task, const Vector& state, const Matrix& controls) {
  Matrix lanes;
  Matrix terms;
  Matrix held(kLaneGroup, controls.rows());
  Batch batch = task.begin(state, kLaneGroup, lanes, terms);
  batch.controls = held.data();

  Trace result{Matrix(state.size(), controls.cols() + 1), Vector(terms.cols())};
  for (Index t = 0;; ++t) {
    for (Index i = 0; i < state.size(); ++i) result.states(i, t) = lanes(0, i);
    if (t == controls.cols()) break;
    for (Index i = 0; i < held.size(); ++i) held.data()[i] = controls(i / kLaneGroup, t);
    task.step(batch);
  }
  for (Index i = 0; i < terms.cols(); ++i) result.costs[i] = terms(0, i);
  return result;
}

Vector take_step(const Task& task, Vector& state, const Vector& action) {
  Matrix controls(action.size(), 1);
  for (Index j = 0; j < action.size(); ++j) controls(j, 0) = task.clamp(j, action[j]);
  Trace step = trace(task, state, controls);
  for (Index i = 0; i < state.size(); ++i) {
    if (std::isfinite(step.states(i, 1))) continue;
    fail({task.model().state_names[i], " becomes ", step.states(i, 1), " after the state ",
          Value(state).show(), "; the dynamics must stay finite"});
  }
  copy(state.data(), &step.states(0, 1), state.size());
  return std::move(step.costs);
}

const char* unstable_variable(const Task& task, const Vector& state, const Matrix& controls) {
  // Noisy controls reverse a variable's change too, but not this often in a row with such growth.
  constexpr int kSwings = 9;
  constexpr double kGrowth = 1.2;
  if (task.model().sigma != nullptr) return nullptr;  // The built-ins are stable.
  const Matrix states = trace(task, state, controls).states;
  for (Index i = 0; i < states.rows(); ++i) {
    int swings = 0;
    for (Index t = 2; t < states.cols(); ++t) {
      const double ratio =
          (states(i, t) - states(i, t - 1)) / (states(i, t - 1) - states(i, t - 2));
      swings = ratio < -kGrowth ? swings + 1 : 0;
      if (swings == kSwings) return task.model().state_names[i].c_str();
    }
  }
  return nullptr;
}

Value name_costs(const Task& task, const Vector& costs) {
  Value named = Value::record();
  for (Index i = 0; i < std::ssize(task.terms()); ++i) {
    // A model may have a "goal" of its own, beside the scene's.
    const char* name = task.terms()[i].c_str();
    const Value* namesake = named.find(name);
    named.set(name, costs[i] + (namesake != nullptr ? namesake->number() : 0));
  }
  return named;
}

}  // namespace fogwalk::control

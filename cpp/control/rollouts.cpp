#include "control/rollouts.h"

#include <algorithm>
#include <cmath>

#include "core/algebra.h"
#include "core/error.h"

namespace fogwalk::control {
namespace {

/// Puts each lane at `start`, with no cost so far.
Batch begin(const Task& task, const Vector& start, Index lanes, Matrix& state, Matrix& terms) {
  state.resize(lanes, start.size());
  for (Index i = 0; i < start.size(); ++i) std::fill_n(&state(0, i), lanes, start[i]);
  terms.setZero(lanes, std::ssize(task.terms()));
  return {lanes, state.data(), nullptr, terms.data()};
}

}  // namespace

Rollouts::Rollouts(Index samples, Index controls, Index horizon)
    : controls_(controls),
      blocks_((samples + kBlockLanes - 1) / kBlockLanes),
      costs_(samples),
      terms_(blocks_.size()) {
  for (Index b = 0; b < std::ssize(blocks_); ++b) {
    const Index groups = (used_lanes(b) + kLaneGroup - 1) / kLaneGroup;
    blocks_[b].setZero(groups * kLaneGroup * controls, horizon);
  }
}

Index Rollouts::used_lanes(Index block) const {
  return std::min(kBlockLanes, samples() - block * kBlockLanes);
}

Matrix Rollouts::sequence(Index sample) const {
  const Matrix& block = blocks_[sample / kBlockLanes];
  const double* source = block.data() + sample % kBlockLanes;
  const Index stride = lanes(block);
  Matrix controls(controls_, block.cols());
  for (Index i = 0; i < controls.size(); ++i) controls.data()[i] = source[i * stride];
  return controls;
}

void Rollouts::overwrite(Index sample, const double* numbers, Index count) {
  Matrix& block = blocks_[sample / kBlockLanes];
  double* target = block.data() + sample % kBlockLanes;
  const Index stride = lanes(block);
  for (Index i = 0; i < count; ++i) target[i * stride] = numbers[i];
}

void Rollouts::simulate(Index block, const Task& task, const Vector& state, const Matrix& mean,
                        const Matrix& prices) {
  Matrix& controls = blocks_[block];
  const Index n = lanes(controls);
  const Index used = used_lanes(block);
  double* costs = &costs_[block * kBlockLanes];
  std::fill_n(costs, used, -dot(prices.data(), mean.data(), prices.size()));

  Matrix& terms = terms_[block];
  Batch batch = begin(task, state, n, state_, terms);
  for (Index t = 0; t < controls.cols(); ++t) {
    for (Index j = 0; j < controls_; ++j) {
      double* row = &controls(j * n, t);
      perturb(row, mean(j, t), task.lower()[j], task.upper()[j], n);
      if (prices.size() > 0) add_scaled(costs, prices(j, t), row, used);
    }
    batch.controls = &controls(0, t);
    task.step(batch);
  }

  for (Index i = 0; i < terms.cols(); ++i) add_scaled(costs, 1, &terms(0, i), used);
  for (Index k = 0; k < used; ++k) {
    if (!std::isfinite(costs[k])) costs[k] = kInfinity;
  }
}

Vector Rollouts::mean_terms() const {
  Vector means;
  means.setZero(terms_[0].cols());
  double count = 0;
  for (Index k = 0; k < samples(); ++k) {
    if (costs_[k] == kInfinity) continue;
    ++count;
    const Matrix& terms = terms_[k / kBlockLanes];
    for (Index i = 0; i < means.size(); ++i) means[i] += terms(k % kBlockLanes, i);
  }
  scale_by(means.data(), 1 / count, means.size());
  return means;
}

void Rollouts::average(const Vector& weights, Matrix& mean) const {
  mean.setZero(controls_, blocks_[0].cols());
  for (Index b = 0; b < std::ssize(blocks_); ++b) {
    const double* row = blocks_[b].data();
    const Index stride = lanes(blocks_[b]);
    const Index used = used_lanes(b);
    for (Index i = 0; i < mean.size(); ++i, row += stride) {
      mean.data()[i] += dot(row, weights.data() + b * kBlockLanes, used);
    }
  }
}

Trace trace(const Task& task, const Vector& state, const Matrix& controls) {
  Matrix lanes;
  Matrix terms;
  Matrix held(kLaneGroup, controls.rows());
  Batch batch = begin(task, state, kLaneGroup, lanes, terms);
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

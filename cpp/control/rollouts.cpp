#include "control/rollouts.h"

#include <algorithm>
#include <cmath>

#include "core/algebra.h"

namespace fogwalk::control {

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
  Batch batch = task.begin(state, n, state_, terms);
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

}  // namespace fogwalk::control

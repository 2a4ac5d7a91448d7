#pragma once

#include "control/noise.h"

namespace fogwalk::control {

/// K control sequences and their costs. A sequence is a matrix with a column for each time step.
class Rollouts {
 public:
  Rollouts() = default;
  Rollouts(Index samples, Index controls, Index horizon);

  Index samples() const { return costs_.size(); }
  /// The storage, in the layout of `Noise::draw`.
  std::vector<Matrix>& blocks() { return blocks_; }

  Matrix sequence(Index sample) const;
  /// Overwrites the sample's first `count` numbers.
  void overwrite(Index sample, const double* numbers, Index count);

  /// Turns one block of noise into the controls clamp(mean + noise), and finds their costs from
  /// `state`. If `prices` is not empty, a cost includes Σ pricesᵀ (controls − mean).
  void simulate(Index block, const Task& task, const Vector& state, const Matrix& mean,
                const Matrix& prices);

  /// NaN and −Infinity count as +Infinity.
  const Vector& costs() const { return costs_; }

  /// Each cost term's mean over the rollouts whose cost is finite.
  Vector mean_terms() const;

  /// Σ weight × sequence.
  void average(const Vector& weights, Matrix& mean) const;

 private:
  Index lanes(const Matrix& block) const { return block.rows() / controls_; }
  Index used_lanes(Index block) const;

  Index controls_ = 1;
  std::vector<Matrix> blocks_;
  Vector costs_;
  Matrix state_;
  /// For each block, a column of costs for each term.
  std::vector<Matrix> terms_;
};

}  // namespace fogwalk::control

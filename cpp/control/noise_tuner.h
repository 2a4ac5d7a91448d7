#pragma once

#include "control/task.h"
#include "core/random.h"

namespace fogwalk::control {

/// Finds the size of each control's noise, where nobody knows it beforehand. This is the
/// self-adaptation of evolution strategies: each sample tries sizes of its own, and the next ones
/// are centred on those of the cheapest samples.
class NoiseTuner {
 public:
  NoiseTuner() = default;
  explicit NoiseTuner(Index controls);

  Index controls() const { return log_factors_.size(); }

  /// Scales a block of noise, laid out as in `Noise::draw`, whose first sample is number `first`.
  /// `trials` keeps what each sample tried, in a column.
  void vary(Random& random, Matrix& block, Index first, Matrix& trials) const;

  /// Learns from the samples after the first `skipped`. Returns whether the sizes were so far off
  /// that the samples are best drawn again. Noise that is `too_wide` does not grow.
  bool learn(const Task& task, const Vector& costs, const Matrix& trials, Index skipped,
             bool too_wide);

  void fields(Archive& archive);

 private:
  /// The logarithm of each control's size, over its first one.
  Vector log_factors_;
  /// How often it has learnt.
  Index rounds_ = 0;
};

}  // namespace fogwalk::control

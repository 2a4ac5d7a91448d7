#include "control/noise_tuner.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/algebra.h"
#include "core/archive.h"
#include "sampling/weights.h"

namespace fogwalk::control {
namespace {

// Sizes are logarithms here.

/// How far a sample's sizes stray: all together, and each on its own.
constexpr double kSharedReach = 1;
constexpr double kOwnReach = 1.5;
/// One sample in this many keeps the first size. These find what small noise cannot, such as the
/// way round an obstacle, and they bring the size back after a long rest.
constexpr Index kScoutSpacing = 8;
constexpr Index kSamplesPerElite = 64;
/// A wish to grow by more than this is followed in full. Lesser ones are mostly chance.
constexpr double kFarOff = 0.8;
constexpr double kDamping = 0.5;
constexpr double kSmallest = -20;
constexpr double kLargest = 28;
/// The first size is a quarter of a control's range, and more than half would only be clamped.
constexpr double kLargestInRange = std::numbers::ln2;
/// The first size is a blind guess, so the first update draws its samples this often.
constexpr Index kFirstRounds = 16;

}  // namespace

NoiseTuner::NoiseTuner(Index controls) { log_factors_.setZero(controls); }

void NoiseTuner::vary(Random& random, Matrix& block, Index first, Matrix& trials) const {
  const Index lanes = block.rows() / controls();
  Vector factors;
  factors.setZero(block.rows());
  for (Index lane = 0; lane < std::min(lanes, trials.cols() - first); ++lane) {
    const Index sample = first + lane;
    const double shared = kSharedReach * (2 * random.uniform() - 1);
    for (Index j = 0; j < controls(); ++j) {
      const double stray = shared + kOwnReach * (2 * random.uniform() - 1);
      trials(j, sample) = sample % kScoutSpacing == 0 ? 0 : log_factors_[j] + stray;
      factors[j * lanes + lane] = std::exp(trials(j, sample));
    }
  }
  for (Index t = 0; t < block.cols(); ++t) {
    multiply_each(&block(0, t), &block(0, t), factors.data(), block.rows());
  }
}

bool NoiseTuner::learn(const Task& task, const Vector& costs, const Matrix& trials, Index skipped,
                       bool too_wide) {
  const Index wanted = std::max<Index>(costs.size() / kSamplesPerElite, 2);
  Ranking ranking;
  rank(costs, ranking, std::min(wanted + skipped, costs.size()));
  Vector sums;
  sums.setZero(controls());
  Index elites = 0;
  for (const Index sample : ranking) {
    if (elites == wanted || costs[sample] == kInfinity) break;
    if (sample < skipped) continue;
    add_scaled(sums.data(), 1, &trials(0, sample), controls());
    ++elites;
  }

  const bool level = std::ranges::count(costs, costs[0]) == costs.size();
  const bool starting = ++rounds_ < kFirstRounds;
  bool again = starting || elites == 0;
  for (Index j = 0; j < controls(); ++j) {
    const double old = log_factors_[j];
    double wish = sums[j] / std::max<Index>(elites, 1) - old;
    // Noise that changes no cost, as on a control that is saturated, has to reach further.
    if (level) wish = kOwnReach;
    // Where no sample has a cost, smaller noise may stay where the formulas are defined.
    if (elites == 0) wish = -kOwnReach;
    if (too_wide) wish = std::min(wish, 0.0);
    const double change = starting || wish > kFarOff ? wish : kDamping * wish;
    const double largest = task.half_range(j) <= kMaxMagnitude ? kLargestInRange : kLargest;
    log_factors_[j] = std::clamp(old + change, kSmallest, largest);
    again |= log_factors_[j] - old > kFarOff;
  }
  return again;
}

void NoiseTuner::fields(Archive& archive) {
  archive.field("logFactors", log_factors_);
  archive.count("rounds", rounds_);
}

}  // namespace fogwalk::control

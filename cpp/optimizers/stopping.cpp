// hot
#include "optimizers/stopping.h"

#include <algorithm>
#include <cmath>

namespace fogwalk {

[[gnu::cold]] Value stop_name(StopReason reason) {
  constexpr const char* kNames[] = {"",     "target",    "max-evaluations", "converged",
                                    "flat", "stagnated", "diverged"};
  return reason == StopReason::none ? Value() : Value(kNames[static_cast<int>(reason)]);
}

[[gnu::cold]] StopWatcher::StopWatcher(Tolerances tolerances, const MethodRow& method, Vector scale,
                                       Index population_size, double horizon)
    : tolerances_(tolerances),
      horizon_(horizon),
      uses_defaults_(method.has(kConverges) && (tolerances.x != 0 || tolerances.f != 0)),
      scale_(std::move(scale)),
      spread_(scale_) {
  const auto n = static_cast<double>(scale_.size());
  // Both follow pycma's windows for tolfunhist and tolstagnation.
  streak_needed_ = 10.0 * population_size + 30 * n;
  patience_ = 200 + 150.0 * population_size + 100 * n * std::sqrt(n);
}

void StopWatcher::Streak::add(double least, double greatest, double tolerance, double count) {
  low = std::min(low, least);
  high = std::max(high, greatest);
  length += count;
  if (high == low || high - low <= tolerance) return;
  *this = {.low = least, .high = greatest, .length = 0};
}

StopReason StopWatcher::observe(const Batch& batch, double least, double greatest,
                                const Method& method) {
  const auto count = static_cast<double>(batch.values.size());
  evaluations_ += count;
  const double rounding = least < kInfinity ? kRounding * std::abs(least) : 0;
  if (least < best_ - rounding) {
    best_ = least;
    last_progress_ = evaluations_;
  }
  within_rounding_.add(least, least, rounding, count);

  if (tolerances_.x > 0 || tolerances_.f > 0) {
    within_tolerance_.add(least, greatest, tolerances_.f, count);
    if (method.settled() && meets_given_tolerances(method)) return StopReason::converged;
  }
  // Measuring can cost as much as n evaluations, and the default tests are in no hurry.
  if (!uses_defaults_ || evaluations_ < next_check_ || !method.settled()) return StopReason::none;
  next_check_ = evaluations_ + std::min(16.0 + 2 * scale_.size(), 200.0);
  if (method.has_gained()) last_progress_ = evaluations_;
  method.measure(spread_);
  return check_defaults(batch.points.data());
}

bool StopWatcher::meets_given_tolerances(const Method& method) {
  const auto narrow = [&] {
    method.measure(spread_);
    return std::ranges::all_of(spread_, [&](double spread) { return spread <= tolerances_.x; });
  };
  const double range = method.value_range();
  if (!std::isnan(range)) {
    return (!(tolerances_.f > 0) || range <= tolerances_.f) && (!(tolerances_.x > 0) || narrow());
  }
  return (tolerances_.f > 0 && within_tolerance_.length >= streak_needed_) ||
         (tolerances_.x > 0 && narrow());
}

/// Every variable is known to ten digits of its scale. One that ends far below its scale shows
/// that the scale was a poor guess, and is then wanted to ten digits of its own size.
bool StopWatcher::is_pinned_down(const double* point) const {
  bool coarse = true;
  bool fine = true;
  bool at_last_digit = false;
  for (Index i = 0; i < scale_.size(); ++i) {
    const double size = std::abs(point[i]);
    const double unit = std::min(scale_[i], 1.0);
    const bool unmoving = spread_[i] <= 4 * kEpsilon * size;
    // Variables that do not matter never narrow, and would let the others narrow for ever.
    if (spread_[i] <= 1e-30 * unit) return true;
    at_last_digit = at_last_digit || unmoving;
    coarse = coarse && (unmoving || spread_[i] <= 1e-10 * scale_[i]);
    fine = fine && spread_[i] <= std::max(1e-10 * size, 1e-15 * unit);
  }
  return coarse && (fine || at_last_digit);
}

StopReason StopWatcher::check_defaults(const double* point) {
  double width = 0;
  for (Index i = 0; i < scale_.size(); ++i) {
    if (std::abs(point[i]) > horizon_) return StopReason::diverged;
    width = std::max(width, spread_[i] / scale_[i]);
  }
  if (std::isnan(tolerances_.x) && is_pinned_down(point)) return StopReason::converged;
  if (std::isnan(tolerances_.f) && within_rounding_.length >= streak_needed_) {
    return width < 1e-3 ? StopReason::converged : StopReason::flat;
  }

  // A cloud that is still closing in, or still opening up, has not stagnated.
  if (width < narrowest_ / 2 || width > widest_ * 2) {
    narrowest_ = std::min(narrowest_, width);
    widest_ = std::max(widest_, width);
    last_progress_ = evaluations_;
  }
  if (evaluations_ - last_progress_ < std::max(patience_, last_progress_ / 2)) {
    return StopReason::none;
  }
  // Rounding errors in the objective can keep a cloud from closing in the last few digits.
  return width < 1e-5 ? StopReason::converged : StopReason::stagnated;
}

[[gnu::cold]] void StopWatcher::Streak::fields(Archive& archive) {
  archive.field("low", low, kAnyNumber);
  archive.field("high", high, kAnyNumber);
  archive.field("length", length, kCountRange);
}

[[gnu::cold]] void StopWatcher::fields(Archive& archive) {
  archive.field("evaluations", evaluations_, kCountRange);
  archive.field("nextCheck", next_check_, {.min = 0, .max = evaluations_ + 200});
  archive.part("withinTolerance", within_tolerance_);
  archive.part("withinRounding", within_rounding_);
  archive.field("best", best_, kAnyNumber);
  archive.field("narrowest", narrowest_, kShare);
  archive.field("widest", widest_, kAnyNumber);
  archive.field("lastProgress", last_progress_, {.min = 0, .max = evaluations_});
}

}  // namespace fogwalk

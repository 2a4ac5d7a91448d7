// The part of `Course` that doubts a run: its probes and second opinions.
#include <algorithm>
#include <cmath>

#include "optimizers/course.h"

namespace fogwalk {
namespace {

/// Fresh runs that may end somewhere worse before a point is given up as unconfirmed.
constexpr double kMostDisagreements = 3;

}  // namespace

StopReason Course::confirm(StopReason reason, const Batch& last) {
  if (!std::isnan(claim_.value)) {
    if (agrees_with_claim(last)) return verdict_;
    disagreements_ = best_.value < claim_.value ? 0 : disagreements_ + 1;
    claim_.value = kNaN;
    if (disagreements_ >= kMostDisagreements) return StopReason::stagnated;
  } else if (reason == StopReason::stagnated && guess_ == Guess::untested) {
    test_guess();
    return StopReason::none;
  } else if (reason == StopReason::stagnated && std::isfinite(watcher_.best_value()) &&
             watcher_.best_value() <= best_.value) {
    return reason;
  }
  for (const Index i : space_.free_variables()) {
    const double travelled = std::abs(best_.point[i] - space_.start()[i]);
    scale_[i] = std::min(std::max(scale_[i], travelled), kMaxMagnitude);
  }
  begin_probes(best_.point, scale_);
  return StopReason::none;
}

void Course::test_guess() {
  guess_ = Guess::being_probed;
  begin_probes(space_.start(), space_.scale());
}

void Course::begin_probes(const Vector& centre, const Vector& scale) {
  probes_.emplace(space_, tolerances_, centre, std::isnan(best_.value) ? kInfinity : best_.value,
                  scale);
}

void Course::ask_probes(Matrix& points) {
  if (probes_) probes_->ask(points, population_size_, random_);
}

StopReason Course::tell_probes(const Vector& values) {
  if (!probes_) return StopReason::none;
  probes_->tell(values);
  if (!probes_->done()) return StopReason::none;
  const Probes probes = std::move(*probes_);
  probes_.reset();
  if (guess_ == Guess::being_probed) {
    guess_ = Guess::settled;
    if (probes.found_dip()) begin_run(space_.start(), probes.within_dips(space_.scale()));
  } else if (guess_ == Guess::untested && (probes.found_dip() || probes.found_plateau())) {
    test_guess();
  } else {
    return judge_ending(probes);
  }
  return StopReason::none;
}

StopReason Course::judge_ending(const Probes& probes) {
  verdict_ = probes.found_plateau() ? StopReason::flat : StopReason::converged;
  const bool may_be_in_valley = !probes.found_plateau() && !method_->follows_any_valley();
  // With one variable the axis is the only way.
  const bool in_doubt = (probes.found_kink() || may_be_in_valley) && space_.inner_size() > 1;
  // Past the ten digits that are promised, probes alone could creep on for the whole budget.
  const bool run_gained = runs_ == 1 || watcher_.best_value() <= probes.value_to_beat();
  if (probes.found_better(run_gained ? 0 : 1e-10)) {
    begin_run(best_.point, probes.next_scale());
  } else if (in_doubt && !std::isnan(best_.value)) {
    ask_second_opinion(probes);
  } else {
    return verdict_;
  }
  return StopReason::none;
}

/// The variable's scale, unless that is plainly a guess far too large.
double Course::size_at_claim(Index i) const {
  return std::min(scale_[i], std::max(std::abs(claim_.point[i]), 1.0));
}

void Course::ask_second_opinion(const Probes& probes) {
  claim_ = best_;
  Vector scale = scale_;
  for (const Index i : space_.free_variables()) scale[i] = 0.01 * size_at_claim(i);
  scale = probes.within_dips(std::move(scale));
  // Not from the point itself, which a method that keeps its best would just hold on to.
  begin_run(scattered(best_.point, scale), scale);
}

bool Course::agrees_with_claim(const Batch& last) const {
  const double gap = std::abs(watcher_.best_value() - claim_.value);
  if (gap <= 1e-13 * std::abs(claim_.value) || gap <= tolerances_.f) return true;
  Matrix ends;
  space_.to_outer(last.points, ends);
  return std::ranges::all_of(space_.free_variables(), [&](Index i) {
    const double distance = std::abs(ends(i, 0) - claim_.point[i]);
    return distance <= 1e-7 * size_at_claim(i) || distance <= 10 * tolerances_.x;
  });
}

}  // namespace fogwalk

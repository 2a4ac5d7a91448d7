// hot
// The cycle of ask and tell. Set-up and reports are in search_state.cpp, saves in search_save.cpp,
// and pairs that do not come back as they were asked in search_pairs.cpp.
#include "optimizers/search.h"

#include <algorithm>
#include <cmath>

#include "core/algebra.h"

namespace fogwalk {

const Matrix& Search::ask() {
  if (pending_) return asked();
  if (course_.is_probing()) {
    source_ = Source::probes;
    course_.ask_probes(points_);
  } else {
    source_ = Source::method;
    if (!held_) course_.method().ask(batch_.points);
    held_ = false;
    if (!space_.is_plain()) space_.to_outer(batch_.points, points_);
  }
  pending_ = true;
  if (evaluations_ + asked().cols() > budget_ && evaluations_ < budget_) cut_to_budget();
  return asked();
}

void Search::tell_values(const double* values, Index count) {
  const Matrix& points = asked();
  if (batch_.values.size() != count) batch_.values.resize(count);
  double least = kInfinity;
  double greatest = -kInfinity;
  for (Index j = 0; j < count; ++j) {
    const double value = values[j] < kInfinity ? values[j] : kInfinity;
    batch_.values[j] = value;
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  if (least < kInfinity && !(least >= best_.value)) {
    best_.value = least;
    copy(best_.point.data(), &points(0, std::find(values, values + count, least) - values),
         points.rows());
  }
  evaluations_ += count;
  generation_ += source_ == Source::start ? 0 : 1;
  pending_ = false;

  if (least <= target_ || least == -kInfinity) {
    end(least <= target_ ? StopReason::target : StopReason::diverged);
  }
  StopReason reason = StopReason::none;
  if (count == points.cols()) {
    if (source_ == Source::method) reason = course_.tell_method(batch_, least, greatest);
    if (source_ == Source::probes) reason = course_.tell_probes(batch_.values);
  }
  batch_.foreign.clear();
  if (reason == StopReason::none && evaluations_ >= budget_) {
    reason = space_.is_one_point() ? StopReason::converged : StopReason::max_evaluations;
  }
  if (reason != StopReason::none && stop_ == StopReason::none) end(reason);
}

void Search::tell(const double* points, const double* values, Index count) {
  const Matrix& expected = asked();
  if (pending_ && count == expected.cols() && equal(points, expected.data(), expected.size())) {
    tell_values(values, count);
  } else {
    tell_reordered(points, values, count);
  }
}

void Search::step(Objective& objective) {
  const Matrix& points = ask();
  const Index count = points.cols();
  if (step_values_.size() < count) step_values_.resize(count);
  double* values = step_values_.data();
  objective.evaluate(points.data(), count, values);
  // The count ends where it would for an objective that is called one point at a time.
  Index used = 1;
  while (used < count && !(values[used - 1] <= target_)) ++used;
  tell_values(values, used);
}

}  // namespace fogwalk

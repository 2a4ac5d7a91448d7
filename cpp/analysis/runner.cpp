#include "analysis/runner.h"

#include <algorithm>
#include <cmath>

#include "analysis/anatomy.h"

namespace fogwalk {
namespace {

/// About what a generation's record takes in JavaScript, in numbers, apart from its lists.
constexpr double kRecordSize = 50;

/// The points' first two coordinates, which are what a figure draws.
Value in_plane(const Matrix& points) {
  Value list = Value::list();
  const auto size = static_cast<size_t>(std::min<Index>(points.rows(), 2));
  for (Index j = 0; j < points.cols(); ++j) list.push(Value::numbers({&points(0, j), size}));
  return list;
}

}  // namespace

Runner::Runner(const Rules& rules, const Value& options, const Objective& objective)
    : rules_(rules),
      search_(std::make_unique<Search>(options, &objective)),
      objective_(objective.for_run(search_->seed())) {
  observe();
}

void Runner::step() {
  Value before;
  if (rules_.dissects) before = view();
  points_ = search_->ask();
  values_.resize(points_.cols());
  if (!is_replaying()) objective_->evaluate(points_.data(), points_.cols(), values_.data());
  replay_or_keep(values_.data(), values_.size());
  search_->tell_values(values_.data(), values_.size());
  observe();
  if (!rules_.dissects) return;
  Value terms = anatomy(before, view());
  view_.set("anatomy", std::move(terms));
}

void Runner::replay_or_keep(double* numbers, Index count) {
  for (Index i = 0; i < count; ++i) {
    if (!is_replaying()) tape_.push_back(numbers[i]);
    numbers[i] = tape_[used_++];
  }
}

void Runner::observe() {
  picture_ = search_->picture(is_small());
  if (picture_.mean.size() == 0) picture_.mean = search_->best_point();
  if (!is_replaying()) {
    score_ = search_->best_value();
    if (!rules_.scores_best) rules_.objective->evaluate_exact(picture_.mean.data(), 1, &score_);
    if (rules_.curvature) {
      condition_ = condition_as_seen(*rules_.objective, picture_.mean, Shape(picture_));
    }
  }
  replay_or_keep(&score_, 1);
  if (rules_.curvature) replay_or_keep(&condition_, 1);
  const bool goes_on = stop().is(Value::Kind::null);
  due_ = goes_on ? evaluations() + static_cast<double>(search_->ask().cols()) : kInfinity;
  view_ = {};
}

Value Runner::stop() const {
  if (evaluations() > 0 && score_ <= rules_.target) return stop_name(StopReason::target);
  if (search_->stop() != StopReason::none) return stop_name(search_->stop());
  const double lists = is_small() ? 2.0 * static_cast<double>(search_->dimension()) : 2;
  const double past = static_cast<double>(used_) * (rules_.keeps_points ? 3 : 1) +
                      search_->generation() * (kRecordSize + lists);
  return past > rules_.room ? Value("history-full") : Value();
}

/// A cloud's standard deviation along a variable, or what stands for it in other shapes.
double Runner::reach(Index variable) const {
  if (variable >= picture_.mean.size()) return 0;
  if (picture_.variances.size() > 0)
    return picture_.sigma * std::sqrt(picture_.variances[variable]);
  // Of many variables no shape is spelled out, and the last points stand for it.
  const Matrix& points = !is_small()                   ? points_
                         : picture_.simplex.size() > 0 ? picture_.simplex
                                                       : picture_.members;
  // With no shape, the next point may be anywhere in the region: three reaches from its middle.
  if (points.size() == 0) return search_->space().region_width(variable) / 6;
  double furthest = kEpsilon * std::abs(picture_.mean[variable]);
  for (Index j = 0; j < points.cols(); ++j) {
    furthest = std::max(furthest, std::abs(points(variable, j) - picture_.mean[variable]));
  }
  // A genetic algorithm's members may all be one point, while their offspring still range widely.
  const Index offspring = picture_.members.size() > 0 ? picture_.weights.size() : 0;
  double strayed = 0;
  for (Index j = 0; j < offspring; ++j) {
    strayed += std::abs(points_(variable, j) - picture_.mean[variable]) / offspring;
  }
  return std::max(furthest / 2, strayed);
}

/// How many reaches from the mean the values rise or fall steadily in tiny steps. Any closer, a
/// picture would show rounding error. That is measured, since the size of a value does not tell it:
/// 1 − cos x is as coarse near 0 as cos x is. It is 0 if no distance will do.
double Runner::closest_view() const {
  // Noise runs one way for so many steps in 2 of 9! tries.
  constexpr int kSteps = 8;
  constexpr double kStep = 2e-4;
  constexpr double kFurthest = 1e12;
  Vector point = picture_.mean;
  const double way[] = {reach(0), reach(1)};
  for (double reaches = 1; rules_.zooms && reaches < kFurthest; reaches *= 1.25) {
    // A staircase is smooth only from further off than the search began.
    if (6 * reaches * way[0] > search_->space().region_width(0)) return reaches;
    double last = kNaN;
    int rises = 0;
    for (int step = 0; step <= std::abs(rises) + 1; ++step) {
      for (Index i = 0; i < std::min<Index>(point.size(), 2); ++i) {
        point[i] = picture_.mean[i] + way[i] * reaches * (1 + step * kStep);
      }
      double value = 0;
      rules_.objective->evaluate_exact(point.data(), 1, &value);
      rises += static_cast<int>(value > last) - static_cast<int>(value < last);
      if (std::abs(rises) == kSteps || !std::isfinite(value)) return reaches;
      last = value;
    }
  }
  return 0;
}

Value Runner::record() const {
  const Shape shape(picture_);
  const double head[] = {evaluations(),
                         score_,
                         picture_.sigma,
                         shape.axis_ratio(),
                         shape.angle(),
                         condition_,
                         search_->state(false)["restarts"].number(),
                         due_ == kInfinity ? 1.0 : 0.0,
                         reach(0),
                         reach(1),
                         closest_view()};
  Value record = Value::list();
  record.push(Value::numbers(head));
  record.push(Value::numbers(
      {picture_.mean.data(), static_cast<size_t>(is_small() ? picture_.mean.size() : 2)}));
  record.push(shape.lengths);
  return record;
}

const Value& Runner::view() {
  if (!view_.is(Value::Kind::null)) return view_;
  view_ = search_->state(is_small());
  view_.set("mean", picture_.mean).set("stop", stop()).set("weights", picture_.weights);
  view_.set("points", in_plane(points_)).set("values", values_);
  if (search_->dimension() == 2) view_.set("root", Value::columns(Shape(picture_).root()));
  return view_;
}

Value Runner::save() {
  Value saved = Value::record();
  saved.set("search", search_->save()).set("view", view()).set("used", used_).set("due", due_);
  return saved;
}

void Runner::restore(const Value& saved) {
  search_ = Search::restore(saved["search"]);
  view_ = saved["view"];
  used_ = static_cast<size_t>(saved["used"].number());
  due_ = saved["due"].number();
}

}  // namespace fogwalk

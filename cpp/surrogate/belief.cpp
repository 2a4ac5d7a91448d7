#include "surrogate/belief.h"

#include <algorithm>
#include <cmath>

#include "core/algebra.h"

namespace fogwalk {
namespace {

/// A fit costs the cube of its observations, and gains little from more than this.
constexpr Index kMostFitted = 80;

/// After this many successes in a row the frontier is doubted. Failures may be chance events, and
/// the edge that it draws around one would then shut off good ground for ever.
constexpr Index kSuccessesToDoubt = 4;

/// People mark a failure with a number such as 1e30. It shows as a highest value that lies far
/// above the rest and repeats, or lies very far above. Gives +Infinity if there is none.
double find_penalty(const Vector& values) {
  double penalty = -kInfinity;
  for (const double value : values)
    penalty = value < kInfinity ? std::max(penalty, value) : penalty;
  double lowest = penalty;
  double highest = -kInfinity;
  int repeats = 0;
  for (const double value : values) {
    lowest = std::min(lowest, value);
    if (value < penalty) highest = std::max(highest, value);
    repeats += static_cast<int>(value == penalty);
  }
  const double least_gap = (repeats > 1 ? 100 : 1e9) * (highest - lowest);
  return highest > lowest && penalty - highest > least_gap ? penalty : kInfinity;
}

bool varies(const Vector& values) {
  return std::ranges::any_of(values, [&](double value) { return value != values[0]; });
}

}  // namespace

Belief::Belief(Kernel kernel, Index dimension)
    : kernel_(kernel), hyperparameters_(dimension), frontier_(dimension) {
  observations_.points.resize(dimension, 0);
  incumbent_.setConstant(dimension, 0.5);
}

void Belief::observe(const double* point, double value) {
  if (observations_.size() == kCapacity) {
    observations_.thin(kCapacity - kCapacity / 10);
    outdated_ = true;
  }
  // Differences of values must stay finite.
  value = std::isfinite(value) ? std::clamp(value, -1e300, 1e300) : kInfinity;
  observations_.add(point, value == penalty_ ? kInfinity : value);
  if (const double penalty = find_penalty(observations_.values); penalty < kInfinity) {
    penalty_ = penalty;
    std::ranges::replace(observations_.values, penalty, kInfinity);
    until_fit_ = 0;
  }
  if (until_fit_ > 0) --until_fit_;
}

void Belief::rescale(Index variable, double offset, double scale) {
  observations_.rescale(variable, offset, scale);
  frontier_.rescale(variable, offset, scale);
  until_fit_ = std::min(until_fit_, observations_.size() / 100);
  outdated_ = true;
}

void Belief::update(const FitLimits& limits) {
  if (failed_among_last(kCapacity)) frontier_.fit(observations_);
  model_values(limits);
}

void Belief::model_values(const FitLimits& limits) {
  Observations data = observations_;
  data.keep(data.values,
            std::ranges::count_if(data.values, [](double v) { return v < kInfinity; }));
  any_failed_ = data.size() < observations_.size();
  const bool informative = varies(data.values);

  if (informative && until_fit_ == 0) {
    Observations sample = data;
    sample.thin(kMostFitted);
    if (varies(sample.values)) hyperparameters_.fit(kernel_, sample, limits);
    until_fit_ = 1 + data.size() / 12;
    outdated_ = true;
  }
  if (outdated_ || !informative) hyperparameters_.apply(kernel_, process_);
  outdated_ = false;
  if (!informative) return;

  for (Index i = process_.size(); i < data.size(); ++i) process_.add(data.point(i));
  warp_ = hyperparameters_.warp(data.values);
  process_.condition(data.values);
  incumbent_mean_ = kInfinity;
  for (Index i = 0; i < data.size(); ++i) {
    const double mean = data.values[i] - process_.residual(i);
    if (!(mean < incumbent_mean_)) continue;
    incumbent_mean_ = mean;
    copy(incumbent_.data(), data.point(i), incumbent_.size());
  }
}

bool Belief::failed_among_last(Index count) const {
  const Vector& values = observations_.values;
  const double* end = values.data() + values.size();
  return std::find(end - std::min(count, values.size()), end, kInfinity) != end;
}

double Belief::log_chance(const double* point) {
  if (!any_failed_) return 0;
  if (failed_among_last(kSuccessesToDoubt)) return frontier_.log_chance(point);
  return observations_.values[observations_.nearest(point).index] < kInfinity ? 0 : -kInfinity;
}

void Belief::add_chance_gradient(Vector& sum) {
  if (failed_among_last(kSuccessesToDoubt)) frontier_.add_gradient(sum);
}

void Belief::fields(Archive& archive) {
  observations_.fields(archive, kCapacity);
  archive.field("hyperparameters", hyperparameters_.logs, {.min = -750, .max = 750});
  archive.count("untilFit", until_fit_, kCapacity);
  archive.field("penalty", penalty_, kAnyNumber);
  archive.part("frontier", frontier_);
  if (!archive.restoring()) return;
  archive.require(!frontier_.empty() || !failed_among_last(kCapacity), "frontier");
  outdated_ = true;
  model_values({});
}

}  // namespace fogwalk

#pragma once

#include "surrogate/fit.h"
#include "surrogate/frontier.h"

namespace fogwalk {

/// What is believed of an objective on the unit cube: its observations, where it fails, and a
/// Gaussian process that is kept fitted to the values that it gave.
class Belief {
 public:
  /// Beyond this many observations the least useful go, which bounds the time of every step.
  static constexpr Index kCapacity = 500;

  Belief(Kernel kernel, Index dimension);

  /// Notes a value. One that is not finite, or is a penalty, marks the point as failed.
  void observe(const double* point, double value);
  /// Moves the observations along one variable: x ← offset + scale x.
  void rescale(Index variable, double offset, double scale);
  /// Brings the process up to date with the two calls above.
  void update(const FitLimits& limits = {});

  const Observations& observations() const { return observations_; }
  /// False until two values differ. What follows needs it to be true.
  bool informed() const { return process_.size() > 0; }

  /// It models warped values.
  GaussianProcess& process() { return process_; }
  const Warp& warp() const { return warp_; }
  Vector length_scales() const { return hyperparameters_.length_scales(); }
  /// The standard deviation of the noise near the lowest value, in the objective's units.
  double noise() const { return warp_.knee * process_.noise_deviation(); }

  /// The observed point with the lowest mean, which noise flatters less than the lowest value.
  const Vector& incumbent() const { return incumbent_; }
  double incumbent_mean() const { return incumbent_mean_; }

  /// The logarithm of the chance that `point` gives a value: −Infinity where it is not worth a try.
  double log_chance(const double* point);
  /// Adds its gradient at the point of the last `log_chance`.
  void add_chance_gradient(Vector& sum);

  void fields(Archive& archive);

 private:
  bool failed_among_last(Index count) const;
  void model_values(const FitLimits& limits);

  Kernel kernel_;
  Observations observations_;
  Hyperparameters hyperparameters_;
  /// How many more observations the hyperparameters are good for.
  Index until_fit_ = 0;
  Frontier frontier_;
  /// A finite value that has been found to stand for a failure.
  double penalty_ = kInfinity;

  // All this follows from the above.
  GaussianProcess process_;
  bool outdated_ = true;  ///< The process's points are not the first of the observations.
  bool any_failed_ = false;
  Warp warp_;
  Vector incumbent_;
  double incumbent_mean_ = 0;
};

}  // namespace fogwalk

#pragma once

#include "surrogate/gaussian_process.h"
#include "surrogate/observations.h"

namespace fogwalk {

/// The edge of the region in which evaluations succeed: the smoothest function that is at least 1
/// at every success and at most −1 at every failure. That is a support vector machine with a hard
/// margin, so it carries a straight edge on into space that has not been tried.
class Frontier {
 public:
  explicit Frontier(Index dimension) { support_.points.resize(dimension, 0); }

  /// Goes on from the last fit, and leaves it not `empty`.
  void fit(const Observations& observations);
  bool empty() const { return support_.size() == 0; }
  void rescale(Index variable, double offset, double scale) {
    support_.rescale(variable, offset, scale);
  }

  /// The logarithm of a chance of success, which is −Infinity past the edge. Not while `empty`.
  double log_chance(const double* point);
  /// Adds its gradient at the point of the last `log_chance`.
  void add_gradient(Vector& sum);

  void fields(Archive& archive);

 private:
  void interpolate();
  bool drop_needless();
  bool add_misjudged(const Observations& observations);

  /// The observations that hold the edge in place, with the value 1 or −1.
  Observations support_;
  GaussianProcess process_;
  double clearance_ = 0;
};

}  // namespace fogwalk

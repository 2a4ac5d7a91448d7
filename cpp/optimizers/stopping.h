#pragma once

#include <cmath>

#include "optimizers/method.h"

namespace fogwalk {

enum class StopReason { none, target, max_evaluations, converged, flat, stagnated, diverged };

/// The public name, such as "max-evaluations", or null.
Value stop_name(StopReason reason);

/// `toleranceX` and `toleranceF`: absolute if above 0, off at 0, and NaN for the relative default.
struct Tolerances {
  double x;
  double f;
};

/// Watches one run of a method, and says when it has nothing more to gain.
class StopWatcher {
 public:
  StopWatcher() = default;
  /// `scale` is the size of each inner variable, against which a spread counts as small.
  /// A run that passes `horizon` has diverged.
  StopWatcher(Tolerances tolerances, const MethodRow& method, Vector scale, Index population_size,
              double horizon);

  /// Takes a generation that the method has been told, with its least and greatest value.
  StopReason observe(const Batch& batch, double least, double greatest, const Method& method);

  double evaluations() const { return evaluations_; }
  double best_value() const { return best_; }
  /// The run has had time to learn its surroundings, and has still not reached `value`.
  bool falls_short_of(double value) const {
    return evaluations_ >= streak_needed_ && best_ > value + 2 * kRounding * std::abs(value);
  }

  void fields(Archive& archive);

 private:
  /// Values that agree to this share differ only by the rounding errors of a long sum.
  static constexpr double kRounding = 1e-14;

  /// Counts for how many evaluations the values have stayed within a tolerance of each other.
  struct Streak {
    double low = kInfinity;
    double high = -kInfinity;
    double length = 0;

    void add(double least, double greatest, double tolerance, double count);
    void fields(Archive& archive);
  };

  bool meets_given_tolerances(const Method& method);
  StopReason check_defaults(const double* point);
  bool is_pinned_down(const double* point) const;

  Tolerances tolerances_{};
  double horizon_ = 0;
  bool uses_defaults_ = false;
  Vector scale_;
  Vector spread_;
  /// In evaluations: how long values must agree, and how long a run may go without progress.
  double streak_needed_ = 0;
  double patience_ = 0;

  double evaluations_ = 0;
  double next_check_ = 0;
  Streak within_tolerance_;
  Streak within_rounding_;
  double best_ = kInfinity;
  /// The records of the widest spread, relative to the scale.
  double narrowest_ = 1;
  double widest_ = 1;
  double last_progress_ = 0;
};

}  // namespace fogwalk

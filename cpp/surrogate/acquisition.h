#pragma once

#include "surrogate/gaussian_process.h"

namespace fogwalk {

enum class Acquisition { ei, ucb };

/// How much a point is worth trying, and the derivatives of that by its prediction.
struct Worth {
  double value;
  double by_mean;
  double by_deviation;
};

/// The logarithm of the expected improvement on `best`. The improvement itself underflows over
/// most of the space, which would leave a local search no slope to follow.
Worth log_expected_improvement(const Prediction& prediction, double best);

/// The upper confidence bound of the negated value: 2 deviations − mean.
Worth upper_confidence_bound(const Prediction& prediction);

inline Worth worth(Acquisition acquisition, const Prediction& prediction, double best) {
  return acquisition == Acquisition::ei ? log_expected_improvement(prediction, best)
                                        : upper_confidence_bound(prediction);
}

/// EI's worth is a logarithm, and UCB's is not.
inline bool is_logarithm(Acquisition acquisition) { return acquisition == Acquisition::ei; }

/// The worth of a point that may fail. A chance weighs an improvement, but can only rule a bound
/// out.
inline double worth_with_risk(Acquisition acquisition, double worth, double log_chance) {
  return is_logarithm(acquisition) || log_chance == -kInfinity ? worth + log_chance : worth;
}

}  // namespace fogwalk

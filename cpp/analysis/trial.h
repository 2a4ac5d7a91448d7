#pragma once

#include <memory>

#include "core/value.h"

namespace fogwalk {

class Objective;

/// One seed of a study, run a little at a time.
class Trial {
 public:
  virtual ~Trial() = default;

  /// Takes up to `steps` generations or control steps. Returns true once the trial is over.
  virtual bool advance(int steps) = 0;

  /// How it ended, whether it `succeeded`, and its `trace`: `values` after so many evaluations or
  /// steps (`at`).
  virtual Value outcome() const = 0;
};

/// The options with an `x0` that the seed picks, up to half the usual spread from the usual start,
/// unless they have a start. A round start can be a lucky one, which every seed would then repeat.
Value scatter_start(const Value& options, const Objective* objective);

/// A search as `minimize` runs it, from a scattered start. With `at_mean` it is judged by the
/// noiseless value at its mean, which is not counted, and otherwise by its best value. It succeeds
/// by reaching its target, which is by default just above the objective's known minimum. With
/// neither, its outcome does not say whether it succeeded.
std::unique_ptr<Trial> create_search_trial(const Value& options, const Value& objective,
                                           bool at_mean);

/// A closed-loop run of a controller, which succeeds as its `Drive` says.
std::unique_ptr<Trial> create_control_trial(const Value& options);

}  // namespace fogwalk

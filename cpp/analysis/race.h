#pragma once

#include "analysis/runner.h"

namespace fogwalk {

/// Several searches on one objective and one clock of evaluations.
class Race {
 public:
  /// `setup` is the `Rules` as {objective, scoresBest, target, curvature, keepsPoints, dissects,
  /// zooms}, with `runs`: a list of {options, objective}. `function`, if given, stands in for all
  /// the objectives that `setup` describes.
  explicit Race(const Value& setup, const Objective* function = nullptr);
  Race(const Race&) = delete;
  Race& operator=(const Race&) = delete;

  /// Moves the clock to the next count at which a runner completes a generation.
  void step();

  /// {clock, runs}, with each runner's view.
  Value view();
  /// The record of each runner that the last step has moved, and null for the others.
  Value records();

  /// A checkpoint, which only this race can restore.
  Value save();
  void restore(const Value& saved);

  /// The objective's variables, domain and minima.
  Value facts();
  /// The objective's values without noise at a list of points.
  Value heights(const Value& points);
  /// `objective_map`, with the floor that a descent from the centre finds if `request.descends`.
  Value map(const Value& request);

 private:
  double due() const;

  Rules rules_;
  std::vector<std::unique_ptr<Runner>> runners_;
  double clock_ = 0;
};

}  // namespace fogwalk

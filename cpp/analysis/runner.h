#pragma once

#include <memory>
#include <vector>

#include "analysis/shape.h"
#include "optimizers/search.h"

namespace fogwalk {

/// What all runners of a race are judged by.
struct Rules {
  /// The landscape. A runner may be told a transformed or noisy form of it.
  std::unique_ptr<Objective> objective;
  /// The score is the best value that was evaluated, else the value at the mean.
  bool scores_best = false;
  /// A runner has arrived once its score is at most this.
  double target = -kInfinity;
  /// Whether to record the condition of C^½ H C^½, which costs a Hessian in each generation.
  bool curvature = false;
  /// Whether the figure's history holds every point too.
  bool keeps_points = false;
  /// Whether a view has the `anatomy` of the generation that led to it.
  bool dissects = false;
  /// Whether to record how close a view may go, which costs a few evaluations in each generation.
  bool zooms = false;
  /// The most numbers that one runner's past may take, here and in the figure's history.
  double room = 0;
};

/// One search in a race. It keeps every value that it was told, so that a replay from a checkpoint
/// evaluates nothing.
class Runner {
 public:
  /// The rules must outlive the runner.
  Runner(const Rules& rules, const Value& options, const Objective& objective);

  /// The count of evaluations once the next generation is told, or infinity after the last.
  double due() const { return due_; }
  double evaluations() const { return search_->evaluations(); }
  void step();

  /// What the history keeps of the generation that was just told, as three lists. The first is:
  /// evaluations, score, σ, axis ratio, angle, condition, restarts, whether it is the last, the
  /// reach along the first two variables, and the closest view. The others are the mean and the
  /// axis lengths; of many variables, only the mean's first two coordinates.
  Value record() const;
  /// The search's state, with the points that it was last told.
  const Value& view();

  Value save();
  void restore(const Value& saved);

 private:
  void observe();
  void replay_or_keep(double* numbers, Index count);
  bool is_replaying() const { return used_ < tape_.size(); }
  bool is_small() const { return search_->dimension() <= kMaxShapeDimension; }
  double reach(Index variable) const;
  double closest_view() const;
  Value stop() const;

  const Rules& rules_;
  std::unique_ptr<Search> search_;
  std::unique_ptr<Objective> objective_;
  /// Every value ever computed, in order, and how many of them the present generation has used.
  std::vector<double> tape_;
  size_t used_ = 0;

  Picture picture_;
  Matrix points_;
  Vector values_;
  double score_ = kNaN;
  double condition_ = kNaN;
  double due_ = 0;
  /// Null until it is asked for.
  Value view_;
};

}  // namespace fogwalk

#pragma once

#include <vector>

#include "optimizers/method.h"
#include "problems/objective.h"

namespace fogwalk {

/// The variables of a search: their start, scale and bounds, and the map from what a method sees
/// (inner points) to what the objective gets.
///
/// A method sees only the variables whose bounds differ. Unless it keeps bounds itself, it sees
/// all of space, folded into the box: the identity inside, mirrored at the bounds, with a parabola
/// to round each fold, as in pycma. A minimum on a bound is then an ordinary smooth one.
class Space {
 public:
  Space(const Options& options, const MethodRow& method, const Objective* objective);

  Index size() const { return start_.size(); }
  Index inner_size() const { return std::ssize(free_); }
  /// Inner points are the objective's points.
  bool is_plain() const { return plain_; }
  bool is_one_point() const { return lower_[free_[0]] == upper_[free_[0]]; }

  const Vector& start() const { return start_; }
  const Vector& scale() const { return scale_; }
  /// For some variable, neither `sigma` nor the bounds gave it.
  bool scale_is_guessed() const { return guessed_; }
  /// Its bounds are near enough to say where the minimum may be.
  bool is_closely_boxed(Index i) const;
  const Vector& lower() const { return lower_; }
  const Vector& upper() const { return upper_; }
  /// Of the box that a method without a cloud fills with its first samples.
  double region_width(Index i) const { return region_upper_[i] - region_lower_[i]; }
  const std::vector<Index>& free_variables() const { return free_; }

  /// A method's view of a run that begins at `start` with the spread `scale`.
  Setup setup(const Options& options, Random& random, const Vector& start,
              const Vector& scale) const;

  void to_outer(const Matrix& inner, Matrix& outer) const;
  void to_inner(const double* outer, double* inner) const;
  Matrix to_inner(const Matrix& outer) const;
  void to_outer(Picture& picture) const;
  /// The entries of the free variables.
  Vector free_part(const Vector& all) const;

  /// Refuses a point outside the bounds. `name` is for the message.
  void require_inside(const double* point, std::string_view name) const;

  /// What an objective lent is not in the options, so a save keeps it.
  void fields(Archive& archive);

 private:
  void read_bounds(const Options& options, Index size);
  void read_start(const Options& options, const Objective* objective);
  void read_scale(const Options& options);
  void find_region(const Objective* objective);
  bool is_boxed(Index i) const;
  /// Mirrors x into the box and its margins. `direction` is −1 if that takes an odd number of
  /// folds.
  double mirror(Index i, double x, double& direction) const;
  void fold(const double* x, double* out) const;
  double unfold(Index i, double x) const;

  Vector start_, scale_, lower_, upper_;
  Vector region_lower_, region_upper_;
  /// Half the width of each fold's parabola, or 0 where points are only clamped.
  Vector margin_;
  std::vector<Index> free_;
  bool folds_;
  bool plain_ = true;
  bool guessed_ = false;
};

}  // namespace fogwalk

#pragma once

#include "optimizers/space.h"
#include "optimizers/stopping.h"

namespace fogwalk {

/// Tests whether a point is a minimum, with steps both ways along each axis at widening scales.
///
/// The first pass reaches from about the tolerance to the variable's scale. Where the widest step
/// is still no worse, up to two more passes go 10⁸ times further each, to cross a plateau or to
/// mend a scale that was guessed far too small. A last, finer pass looks past the edge of a
/// plateau. In these later passes, steps that overshoot a bound close in on it from inside: a
/// plateau often ends just short of one, as does that of a rate between 0 and far too much.
class Probes {
 public:
  /// `value` is the one to beat.
  Probes(const Space& space, Tolerances tolerances, Vector centre, double value, Vector scale);

  /// Writes the next `count` probes. Random points fill the last batch of a pass.
  void ask(Matrix& points, Index count, Random& random) const;
  void tell(const Vector& values);
  bool done() const { return open_.empty(); }

  double value_to_beat() const { return value_; }
  /// A better point lies further away than this share of a variable's scale.
  bool found_better(double share) const;
  /// An axis rises from a kink, along which there may be a way down.
  bool found_kink() const { return kinked_; }
  /// Along some axis, steps are no worse.
  bool found_plateau() const { return level_; }
  /// Along some axis the values level off well within the scale, as beside a narrow peak.
  bool found_dip() const;
  /// `scale`, cut to the width of any dip. Samples beyond a dip's rim teach nothing.
  Vector within_dips(Vector scale) const;
  /// If something was better: the spread at which the search should go on.
  Vector next_scale() const;

  void fields(Archive& archive);

 private:
  static constexpr Index kLevels = 8;
  static constexpr Index kPerVariable = 2 * kLevels;

  /// Makes the next pass begin one `widening` past this level.
  void set_ladder(Index variable, Index level, double widening);
  double step(Index variable, Index level) const;
  /// The bound that a probe heads for. `slot` is 2 × level + side.
  double bound(Index variable, Index slot) const;
  /// Where a probe lies along its axis.
  double position(Index variable, Index slot) const;
  bool is_clipped(Index variable, Index slot) const;
  bool is_worse(double value) const;
  /// Reads one variable's values, and says whether it needs another pass.
  bool judge(Index variable, const double* values);
  bool has_kink(Index variable, const double* values) const;
  double dip_width(Index variable, const double* values) const;

  const Space& space_;
  const Tolerances tolerances_;
  Vector centre_;
  double value_;
  Vector scale_;
  /// The steps of this pass: the shortest, and the factor from one to the next.
  Vector first_step_, widening_;

  Index pass_ = 0;
  /// The variables of this pass, and the values told for them so far.
  std::vector<Index> open_;
  Vector values_;
  Index told_ = 0;

  /// For each variable, the least value that beat the centre and how far away it was, or 0.
  Vector least_;
  Vector distance_;
  /// For each variable, the width of its dip, or else its scale.
  Vector dip_;
  bool kinked_ = false;
  bool level_ = false;
};

}  // namespace fogwalk

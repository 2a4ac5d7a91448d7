#include "surrogate/proposal.h"

#include <algorithm>
#include <cmath>

#include "core/algebra.h"
#include "sampling/weights.h"
#include "surrogate/climb.h"

namespace fogwalk {
namespace {

/// The acquisition as a hill, with a hole wherever evaluations are likely to fail.
class Prospect final : public Hill {
 public:
  Prospect(Belief& belief, Acquisition acquisition)
      : belief_(belief), acquisition_(acquisition), best_(belief.incumbent_mean()) {}

  double height(const Vector& x) override {
    const double log_chance = belief_.log_chance(x.data());
    if (log_chance == -kInfinity) return log_chance;
    worth_ = worth(acquisition_, belief_.process().predict(x.data()), best_);
    return worth_with_risk(acquisition_, worth_.value, log_chance);
  }

  void gradient(Vector& out) override {
    belief_.process().gradient(worth_.by_mean, worth_.by_deviation, out.data());
    if (is_logarithm(acquisition_)) belief_.add_chance_gradient(out);
  }

  /// A gain in height too small to matter.
  double tolerance() const { return is_logarithm(acquisition_) ? 1e-3 : 0; }

  /// Pretends that `x` gave the value predicted for it, so that a batch does not repeat it.
  void believe(const Vector& x) {
    best_ = std::min(best_, belief_.process().predict(x.data()).mean);
    belief_.process().add(x.data());
  }

 private:
  Belief& belief_;
  Acquisition acquisition_;
  double best_;
  Worth worth_{};
};

/// Of a few uniform points, the one farthest from all that are `taken`.
Vector spread_out(const Observations& taken, Random& random) {
  Vector x(taken.points.rows());
  Vector farthest;
  double record = -1;
  for (int i = 0; i < 4; ++i) {
    for (double& coordinate : x) coordinate = random.uniform();
    const double distance = taken.nearest(x.data()).squared_distance;
    if (distance > record) {
      record = distance;
      farthest = x;
    }
  }
  return farthest;
}

/// Climbs from the most promising of many points: some anywhere, and some at every distance from
/// the incumbent, beside which the peaks are too narrow to be hit by chance.
Vector maximize(Prospect& prospect, Belief& belief, Random& random) {
  const Vector& incumbent = belief.incumbent();
  const Index n = incumbent.size();
  // A prediction costs the square of the observations, so a large model gets fewer of them.
  const Index climbs = std::clamp<Index>(500 / belief.process().size(), 1, 3);
  const Index candidates = climbs * 32;
  Vector lower, upper;
  lower.setConstant(n, 0);
  upper.setConstant(n, 1);

  Vector summit = incumbent;
  double record = -kInfinity;
  for (const bool nearby : {false, true}) {
    std::vector<Vector> starts(candidates, incumbent);
    Vector depths(candidates);
    for (Index i = 0; i < candidates; ++i) {
      const double radius = 0.3 * std::exp(-9 * random.uniform());
      for (double& x : starts[i]) {
        x = nearby ? std::clamp(x + radius * random.normal(), 0.0, 1.0) : random.uniform();
      }
      depths[i] = -prospect.height(starts[i]);
    }
    Ranking ranking;
    rank(depths, ranking);
    for (Index i = 0; i < climbs; ++i) {
      Vector& x = starts[ranking[i]];
      const double height =
          climb(prospect, x, {lower, upper, nearby ? 0.01 : 0.05, prospect.tolerance(), 30});
      if (height > record) {
        record = height;
        summit = x;
      }
    }
  }
  return summit;
}

}  // namespace

Matrix propose(Belief& belief, Acquisition acquisition, Index count, Random& random) {
  Observations taken = belief.observations();
  const Index n = taken.points.rows();
  Matrix points(n, count);
  Prospect prospect(belief, acquisition);
  for (Index j = 0; j < count; ++j) {
    const bool guided = belief.informed() && taken.size() >= first_design_size(n);
    Vector x;
    if (guided) x = maximize(prospect, belief, random);
    // A point that is as good as taken would teach nothing.
    if (!guided || taken.nearest(x.data()).squared_distance < 1e-12) x = spread_out(taken, random);
    copy(&points(0, j), x.data(), n);
    taken.add(x.data(), 0);
    if (belief.informed()) prospect.believe(x);
  }
  belief.process().retract();
  return points;
}

}  // namespace fogwalk

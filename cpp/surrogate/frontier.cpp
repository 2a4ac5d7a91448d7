#include "surrogate/frontier.h"

#include <algorithm>
#include <cmath>

#include "core/algebra.h"

namespace fogwalk {
namespace {

/// These bound the time of a fit where failures follow no pattern.
constexpr Index kMostSupport = 100;
constexpr int kMostExchanges = 40;

/// The chance of success is (c / (c + 1)) to this power, where c is the function's value.
constexpr double kCaution = 3;

}  // namespace

/// An active-set method: it exchanges one point at a time.
void Frontier::fit(const Observations& observations) {
  interpolate();
  for (int left = kMostExchanges; left > 0 && (drop_needless() || add_misjudged(observations));
       --left) {
    interpolate();
  }
}

void Frontier::interpolate() {
  const Index n = support_.points.rows();
  Vector lengths;
  lengths.setConstant(n, std::sqrt(static_cast<double>(n)));
  process_.reset(Kernel::matern52, lengths, 1e-12);
  for (Index i = 0; i < support_.size(); ++i) process_.add(support_.point(i));
  if (support_.size() > 0) process_.condition(support_.values);
}

/// A point that pulls the function toward the edge would be beyond the margin without its help.
bool Frontier::drop_needless() {
  if (support_.size() < 2) return false;
  Vector pulls = support_.values;
  for (Index i = 0; i < pulls.size(); ++i) pulls[i] *= -process_.residual(i);
  const bool needless = std::ranges::any_of(pulls, [](double pull) { return pull > 0; });
  if (!needless && support_.size() < kMostSupport) return false;
  support_.keep(pulls, support_.size() - 1);
  return true;
}

bool Frontier::add_misjudged(const Observations& observations) {
  const auto side = [&](Index i) { return observations.values[i] < kInfinity ? 1.0 : -1.0; };
  Index worst = -1;
  double least = 0.99;
  for (Index i = 0; i < observations.size(); ++i) {
    const double* point = observations.point(i);
    if (support_.nearest(point).squared_distance == 0) continue;
    const double margin = support_.size() > 0 ? side(i) * process_.predict(point).mean : 0;
    if (margin < least) {
      least = margin;
      worst = i;
    }
  }
  if (worst >= 0) support_.add(observations.point(worst), side(worst));
  return worst >= 0;
}

double Frontier::log_chance(const double* point) {
  clearance_ = process_.predict(point).mean;
  return clearance_ > 0 ? -kCaution * std::log1p(1 / clearance_) : -kInfinity;
}

void Frontier::add_gradient(Vector& sum) {
  Vector slope = sum;
  process_.gradient(kCaution / (clearance_ * (clearance_ + 1)), 0, slope.data());
  add_scaled(sum.data(), 1, slope.data(), sum.size());
}

void Frontier::fields(Archive& archive) {
  support_.fields(archive, kMostSupport);
  for (const double side : support_.values) archive.require(std::abs(side) == 1, "values");
  if (archive.restoring()) interpolate();
}

}  // namespace fogwalk

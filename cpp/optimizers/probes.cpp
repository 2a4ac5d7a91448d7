#include "optimizers/probes.h"

#include <algorithm>
#include <cmath>

#include "core/algebra.h"

namespace fogwalk {
namespace {

constexpr Index kWiderPasses = 2;

double rounding(double value) { return value < kInfinity ? 16 * kEpsilon * std::abs(value) : 0; }

}  // namespace

Probes::Probes(const Space& space, Tolerances tolerances, Vector centre, double value, Vector scale)
    : space_(space),
      tolerances_(tolerances),
      centre_(std::move(centre)),
      value_(value),
      scale_(std::move(scale)),
      first_step_(scale_),
      widening_(scale_),
      open_(space.free_variables()),
      values_(Vector::Zero(space.inner_size() * kPerVariable)),
      least_(Vector::Constant(space.size(), value)),
      distance_(Vector::Zero(space.size())),
      dip_(scale_) {
  for (const Index i : space_.free_variables()) {
    const double size = std::abs(centre_[i]);
    // Well outside what the method has resolved, or there would always be a slightly better point.
    const double resolved =
        tolerances_.x > 0 ? 10 * tolerances_.x
                          : 1e-8 * std::clamp(size, 1e-5 * std::min(scale_[i], 1.0), scale_[i]);
    first_step_[i] = std::max(resolved, 64 * kEpsilon * size);
    widening_[i] = std::pow(std::max(scale_[i] / first_step_[i], 1000.0), 1 / (kLevels - 1.0));
  }
}

double Probes::step(Index variable, Index level) const {
  double step = first_step_[variable];
  for (Index k = 0; k < level; ++k) step *= widening_[variable];
  return step;
}

double Probes::bound(Index variable, Index slot) const {
  return (slot % 2 == 0 ? space_.lower() : space_.upper())[variable];
}

double Probes::position(Index variable, Index slot) const {
  const double length = step(variable, slot / 2);
  double x = centre_[variable] + (slot % 2 == 0 ? -length : length);
  if (pass_ > 0 && slot < kPerVariable - 2 && is_clipped(variable, slot)) {
    const double room = bound(variable, slot) - centre_[variable];
    x = bound(variable, slot) - room * (std::abs(room) / length);
  }
  return std::clamp(x, std::max(space_.lower()[variable], -kLargestSpread),
                    std::min(space_.upper()[variable], kLargestSpread));
}

bool Probes::is_clipped(Index variable, Index slot) const {
  return step(variable, slot / 2) >= std::abs(bound(variable, slot) - centre_[variable]);
}

bool Probes::is_worse(double value) const { return value > value_ + rounding(value_); }

void Probes::ask(Matrix& points, Index count, Random& random) const {
  reshape(points, centre_.size(), count);
  for (Index j = 0; j < count; ++j) {
    copy(&points(0, j), centre_.data(), centre_.size());
    if (const Index probe = told_ + j; probe < std::ssize(open_) * kPerVariable) {
      const Index variable = open_[probe / kPerVariable];
      points(variable, j) = position(variable, probe % kPerVariable);
      continue;
    }
    for (const Index i : open_) {
      const double x = centre_[i] + step(i, 0) * random.normal();
      points(i, j) = std::clamp(x, space_.lower()[i], space_.upper()[i]);
    }
  }
}

void Probes::tell(const Vector& values) {
  const Index total = std::ssize(open_) * kPerVariable;
  for (Index j = 0; j < values.size() && told_ < total; ++j) values_[told_++] = values[j];
  if (told_ < total) return;

  std::vector<Index> unfinished;
  for (Index k = 0; k < std::ssize(open_); ++k) {
    const bool again = judge(open_[k], &values_[k * kPerVariable]);
    if (again && pass_ <= kWiderPasses) unfinished.push_back(open_[k]);
  }
  open_ = std::move(unfinished);
  told_ = 0;
  if (!open_.empty()) ++pass_;
}

bool Probes::judge(Index variable, const double* values) {
  const double margin = std::max(rounding(value_), tolerances_.f > 0 ? tolerances_.f : 0);
  bool rises[2] = {false, false};
  bool wider = false;
  Index last_tie = -1;
  for (Index slot = 0; slot < kPerVariable; ++slot) {
    const double distance = std::abs(position(variable, slot) - centre_[variable]);
    const bool clipped = is_clipped(variable, slot);
    const bool on_bound = clipped && distance <= step(variable, 0) && pass_ == 0;
    const bool improves = !on_bound && values[slot] < least_[variable];
    if (improves && values[slot] < value_ - margin) {
      least_[variable] = values[slot];
      distance_[variable] = distance;
    }
    if (!clipped && !is_worse(values[slot])) last_tie = slot / 2;
    if (slot < kPerVariable - 2) {
      rises[slot % 2] = rises[slot % 2] || on_bound || is_worse(values[slot]) ||
                        (clipped && is_worse(values[slot ^ 1]));
    } else if (!clipped && !is_worse(values[slot])) {
      wider = wider || improves || distance_[variable] == 0;
    }
  }
  if (pass_ == 0) {
    level_ = level_ || !rises[0] || !rises[1];
    kinked_ = kinked_ || has_kink(variable, values);
    dip_[variable] = dip_width(variable, values);
  }
  if (wider) {
    set_ladder(variable, kLevels - 1, 10);
    return pass_ < kWiderPasses;
  }
  // A wide terrace, as of a rounded variable, may have a lower one just past its edge.
  const bool was_fine = widening_[variable] < 2;
  if (was_fine || distance_[variable] > 0 || (pass_ == 0 && last_tie < kLevels - 3)) return false;
  if (last_tie < 0) {
    // The last tie was in the pass before, and may have been with the far side of a dip.
    first_step_[variable] /= 100;
    widening_[variable] = 100;
  }
  set_ladder(variable, last_tie, std::pow(widening_[variable], 1.0 / (kLevels + 1)));
  return true;
}

void Probes::set_ladder(Index variable, Index level, double widening) {
  first_step_[variable] = step(variable, level) * widening;
  widening_[variable] = widening;
}

/// f(x − h) + f(x + h) − 2 f(x) grows as h² where f is smooth, and as h at a kink.
bool Probes::has_kink(Index variable, const double* values) const {
  const auto rise = [&](Index level) {
    return values[2 * level] + values[2 * level + 1] - 2 * value_;
  };
  for (Index level = 0; level + 1 < kLevels; ++level) {
    if (is_clipped(variable, 2 * level + 2) || is_clipped(variable, 2 * level + 3)) return false;
    if (rise(level) <= 100 * rounding(value_)) continue;
    const double widening = widening_[variable];
    // The edge of a region without finite values is a kink too.
    return !(rise(level + 1) > rise(level) * widening * std::sqrt(widening));
  }
  return false;
}

/// Where f is convex, the higher side rises at least as fast as the step grows. Past the rim of a
/// dip it does not even double.
double Probes::dip_width(Index variable, const double* values) const {
  // The shortest steps stand in for the centre, which need not have been evaluated.
  const double centre = std::min(values[0], values[1]);
  const auto rise = [&](Index level) {
    const auto [low, high] = std::minmax(values[2 * level], values[2 * level + 1]);
    // No finite value on just one side is an edge, and not a rim.
    return std::abs((high < kInfinity ? high : low) - centre);
  };
  Index level = kLevels - 1;
  while (level > 0 && !is_clipped(variable, 2 * level) && !is_clipped(variable, 2 * level + 1) &&
         rise(level) > 100 * rounding(centre) && rise(level) <= 2 * rise(level - 1)) {
    --level;
  }
  if (level == 0 || level == kLevels - 1) return scale_[variable];
  return std::min(scale_[variable], step(variable, level) / std::sqrt(widening_[variable]));
}

bool Probes::found_dip() const { return !equal(dip_.data(), scale_.data(), scale_.size()); }

Vector Probes::within_dips(Vector scale) const {
  for (Index i = 0; i < scale.size(); ++i) {
    if (dip_[i] < scale_[i]) scale[i] = std::min(scale[i], dip_[i]);
  }
  return scale;
}

bool Probes::found_better(double share) const {
  return std::ranges::any_of(space_.free_variables(),
                             [&](Index i) { return distance_[i] > share * scale_[i]; });
}

Vector Probes::next_scale() const {
  double share = 0;
  for (Index i = 0; i < scale_.size(); ++i) share = std::max(share, distance_[i] / scale_[i]);
  Vector scale = scale_;
  for (Index i = 0; i < scale_.size(); ++i) {
    // A narrow valley lets only short steps along an axis succeed, however long it is.
    scale[i] *= std::min(1.0, 30 * share);
  }
  scale = within_dips(std::move(scale));
  for (Index i = 0; i < scale.size(); ++i) scale[i] = std::max(scale[i], distance_[i]);
  return scale;
}

void Probes::fields(Archive& archive) {
  archive.field("centre", centre_, kCoordinate);
  archive.field("value", value_, kAnyNumber);
  archive.field("scale", scale_, kSpread);
  archive.field("firstStep", first_step_, {.min = 0, .max = 1e200});
  archive.field("widening", widening_, {.min = 0, .max = 1e200});
  archive.count("pass", pass_, kWiderPasses + 1);
  archive.indices("open", open_, space_.size());
  archive.require(!open_.empty() && std::ssize(open_) <= space_.inner_size(), "open");
  archive.field("values", values_, kAnyNumber);
  archive.count("told", told_, std::ssize(open_) * kPerVariable - 1);
  archive.field("least", least_, kAnyNumber);
  archive.field("distance", distance_, {.min = 0});
  archive.field("dip", dip_, {.min = 0});
  archive.field("kinked", kinked_);
  archive.field("level", level_);
  space_.require_inside(centre_.data(), "centre");
}

}  // namespace fogwalk

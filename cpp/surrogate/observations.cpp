#include "surrogate/observations.h"

#include <algorithm>

#include "core/algebra.h"
#include "sampling/weights.h"

namespace fogwalk {

Observations::Neighbour Observations::nearest(const double* target) const {
  Neighbour found;
  for (Index i = 0; i < size(); ++i) {
    const double squared = squared_distance(target, point(i), points.rows());
    if (squared < found.squared_distance) found = {i, squared};
  }
  return found;
}

void Observations::add(const double* point, double value) {
  const Index last = size();
  resize_keeping(points, points.rows(), last + 1);
  copy(&points(0, last), point, points.rows());
  values.conservativeResize(last + 1);
  values[last] = value;
}

void Observations::rescale(Index variable, double offset, double scale) {
  for (Index i = 0; i < size(); ++i) points(variable, i) = offset + scale * points(variable, i);
}

void Observations::keep(const Vector& costs, Index count) {
  if (size() <= count) return;
  Vector kept;
  elite_weights(costs, count, kept);
  Index next = 0;
  for (Index i = 0; i < size(); ++i) {
    if (kept[i] == 0) continue;
    copy(&points(0, next), point(i), points.rows());
    values[next++] = values[i];
  }
  resize_keeping(points, points.rows(), next);
  values.conservativeResize(next);
}

void Observations::thin(Index count) {
  if (size() <= count) return;
  Ranking ranking;
  rank(values, ranking);
  Vector costs = values;
  for (Index place = 0; place < size(); ++place) {
    double nearest = kInfinity;
    for (Index better = 0; better < place; ++better) {
      nearest = std::min(
          nearest, squared_distance(point(ranking[place]), point(ranking[better]), points.rows()));
    }
    costs[ranking[place]] = place < count / 4 ? -kInfinity : -nearest;
  }
  keep(costs, count);
}

void Observations::fields(Archive& archive, Index max) {
  archive.columns("points", points, max);
  archive.entries("values", values, max, {.min = -kInfinity, .above_min = true, .infinite = true});
  archive.require(points.cols() == size(), "values");
}

}  // namespace fogwalk

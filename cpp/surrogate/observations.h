#pragma once

#include "core/archive.h"

namespace fogwalk {

/// Evaluated points, in the order of their arrival.
struct Observations {
  Matrix points;
  /// +Infinity where the evaluation failed.
  Vector values;

  Index size() const { return values.size(); }
  const double* point(Index i) const { return &points(0, i); }

  struct Neighbour {
    Index index = 0;
    double squared_distance = kInfinity;
  };
  Neighbour nearest(const double* target) const;

  void add(const double* point, double value);
  /// Moves the points along one variable: x ← offset + scale x.
  void rescale(Index variable, double offset, double scale);
  /// Keeps the `count` with the lowest `costs`, in their order.
  void keep(const Vector& costs, Index count);
  /// Keeps `count`: the best few, and those that lie farthest from any better one.
  void thin(Index count);

  void fields(Archive& archive, Index max);
};

}  // namespace fogwalk

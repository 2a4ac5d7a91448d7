#pragma once

#include "problems/field.h"

/// A field as a contour map: outlines, which stay sharp at any size and can be moved with a camera.
namespace fogwalk {

/// `request` is {columns, rows, stride?, floor?, levels?}: the `ContourTracer`'s lattice, and the
/// bottom of the basin in view, if that may lie outside it.
///
/// Unless they are given, the levels are floor + e^k for k on a fixed ladder, so a contour stays
/// where it is while the view moves, and a zoom only fades rungs in and out. The result is
/// {contours, defined}. Each contour, the lowest first, is {level, strength, loops}: `strength` is
/// from 0 to 1, and `loops` are as `ContourTracer::trace` gives them. `defined` holds the loops
/// around the finite values.
Value contour_map(Field& field, const Value& request);

/// The same for an objective. `request` also holds a `Window` as {centre, across, up}. If it has
/// `samples`, the objective is evaluated only about that often, and interpolated.
Value objective_map(Objective& objective, const Value& request);

/// The same for `request.grid`: rows of values from bottom to top, at least 4 by 4.
Value grid_map(const Value& request);

}  // namespace fogwalk

#include "problems/landscape.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/error.h"
#include "problems/contours.h"
#include "sampling/weights.h"

namespace fogwalk {
namespace {

constexpr double kMaxCells = 2048;
/// About how many contours a view shows.
constexpr double kContours = 9;
/// The shares of the view below the lowest contour and above the highest. By area, so that the
/// lowest band is wide enough to see, whether it is a bowl's bottom or a long valley's.
constexpr double kLowShare = 0.025;
constexpr double kHighShare = 0.02;
/// Heights closer than this, relative to their size, differ by rounding alone.
constexpr double kResolution = 64 * kEpsilon;

double power_of_two_below(double number) {
  constexpr uint64_t kExponentBits = uint64_t{0x7ff} << 52U;
  return std::bit_cast<double>(std::bit_cast<uint64_t>(number) & kExponentBits);
}

struct Heights {
  double least = 0, low = 0, high = 0;
};

Heights survey(const std::vector<double>& scan) {
  constexpr size_t kEnough = 800;
  const size_t stride = (scan.size() / kEnough) | 1;
  std::vector<double> finite;
  double least = kInfinity;
  for (size_t i = 0; i < scan.size(); ++i) {
    if (!std::isfinite(scan[i])) continue;
    least = std::min(least, scan[i]);
    // Each pick is shifted, or a regular stride could miss a valley along an axis.
    if ((i + i / 61) % stride == 0) finite.push_back(scan[i]);
  }
  if (finite.empty()) return {};
  Ranking order;
  rank(Value::numbers(finite).vector(), order);
  const auto quantile = [&](double share) {
    return finite[order[static_cast<size_t>(share * static_cast<double>(order.size() - 1))]];
  };
  return {least, quantile(kLowShare), quantile(1 - kHighShare)};
}

/// A floor far below the view gives evenly spaced levels wherever it is, so it is raised to a
/// round number that changes seldom.
double usable_floor(double floor, const Heights& heights) {
  const double unit = power_of_two_below(32 * (heights.high - heights.least));
  const double deepest = (std::floor(heights.least / unit) - 1) * unit;
  return std::clamp(std::isnan(floor) ? heights.least : floor, deepest, heights.least);
}

Value contour(ContourTracer& tracer, double level, double strength) {
  Value result = Value::record();
  result.set("level", level).set("strength", strength);
  result.set("loops", Value::floats(tracer.trace(level)));
  return result;
}

Value trace_given(ContourTracer& tracer, const Value& levels) {
  Value contours = Value::list();
  for (const double level : levels.numbers()) contours.push(contour(tracer, level, 1));
  return contours;
}

Value trace_levels(ContourTracer& tracer, double floor_hint) {
  Value contours = Value::list();
  const Heights heights = survey(tracer.scan());
  const double noise = kResolution * std::abs(heights.least);
  if (!(heights.high - heights.least > noise)) return contours;

  const double floor = usable_floor(floor_hint, heights);
  // Where a plateau fills the lowest share, the lowest contour is put just above it.
  const double depth = heights.low > floor ? heights.low - floor : (heights.high - floor) / 256;
  const double top = std::log(heights.high - floor);
  const double bottom = std::min(std::log(std::max(depth, noise)), top - 1e-3);
  if (!std::isfinite(top - bottom)) return contours;

  // As the spacing nears twice the rung, the odd rungs fade, and the rung then doubles unseen.
  const double spacing = (top - bottom) / kContours;
  const double rung = power_of_two_below(spacing);
  const double odd_strength = std::clamp(3.5 - 2 * spacing / rung, 0.0, 1.0);
  for (auto step = static_cast<int>(std::ceil((bottom - spacing) / rung));
       step * rung < top + spacing; ++step) {
    const double height = step * rung;
    const double at_ends = std::min(1 + std::min(height - bottom, top - height) / spacing, 1.0);
    const double strength = at_ends * (step % 2 == 0 ? 1 : odd_strength);
    if (strength > 0) contours.push(contour(tracer, floor + std::exp(height), strength));
  }
  return contours;
}

/// A finer lattice would take memory and show no more.
int cells(const Value& request, const char* name) {
  const double count = request[name].number();
  return count > 1 ? static_cast<int>(std::min(count, kMaxCells)) : 1;
}

}  // namespace

Value contour_map(Field& field, const Value& request) {
  const int stride = request.find("stride") != nullptr ? cells(request, "stride") : 2;
  ContourTracer tracer(field, cells(request, "columns"), cells(request, "rows"), stride);
  const Value* floor = request.find("floor");
  const Value* levels = request.find("levels");
  Value map = Value::record();
  map.set("contours", levels != nullptr
                          ? trace_given(tracer, *levels)
                          : trace_levels(tracer, floor != nullptr ? floor->number() : kNaN));
  map.set("defined", Value::floats(tracer.trace(kInfinity)));
  return map;
}

Value objective_map(Objective& objective, const Value& request) {
  Slice slice(objective,
              {request["centre"].vector(), request["across"].vector(), request["up"].vector()});
  const Value* samples = request.find("samples");
  if (samples == nullptr) return contour_map(slice, request);

  const double columns = cells(request, "columns");
  const double rows = cells(request, "rows");
  const double share = std::fmin(std::sqrt(samples->number() / (columns * rows)), 1.0);
  Grid grid(slice, std::max<Index>(static_cast<Index>(columns * share), 4),
            std::max<Index>(static_cast<Index>(rows * share), 4));
  return contour_map(grid, request);
}

Value grid_map(const Value& request) {
  Matrix values = request["grid"].matrix();
  if (values.rows() < 4 || values.cols() < 4) fail({"grid must be at least 4 by 4"});
  Grid grid(std::move(values));
  return contour_map(grid, request);
}

}  // namespace fogwalk

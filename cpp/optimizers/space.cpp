#include "optimizers/space.h"

#include <algorithm>
#include <cmath>

#include "core/algebra.h"
#include "core/error.h"
#include "optimizers/search_options.h"

namespace fogwalk {
namespace {

/// The most that bounds can make of the scale of a variable that starts at `start`.
double largest_guess(double start) { return 1000 * std::max(std::abs(start), 1.0); }

[[noreturn]] void fail_without_start() {
  fail(
      {"x0 is missing; give a start, such as { x0: [0, 0] }, or finite bounds for each variable, "
       "such as { lower: [0, 1], upper: [2, 5] }"});
}

}  // namespace

Space::Space(const Options& options, const MethodRow& method, const Objective* objective)
    : folds_(!method.has(kKeepsBounds)) {
  Index size = given_dimension(options.given());
  if (objective != nullptr && !options.has(kX0)) size = objective->dimension();
  if (size == 0) fail_without_start();
  if (objective != nullptr && objective->dimension() != size) {
    fail({"x0 has length ", size, "; the objective has ", objective->dimension(), " variables"});
  }
  if (size > method.max_dimension) {
    fail({"x0 has ", size, " variables; the limit for method \"", method.name, "\" is ",
          method.max_dimension});
  }
  read_bounds(options, size);
  read_start(options, objective);
  read_scale(options);
  find_region(options.has(kSigma) ? nullptr : objective);
}

void Space::read_bounds(const Options& options, Index size) {
  lower_ = options.numbers(kLower, size, -kInfinity);
  upper_ = options.numbers(kUpper, size, kInfinity);
  for (Index i = 0; i < size; ++i) {
    if (lower_[i] > upper_[i]) {
      fail({"lower[", i, "] is ", lower_[i], "; it must be at most upper[", i, "], which is ",
            upper_[i]});
    }
    if (lower_[i] < upper_[i]) free_.push_back(i);
    plain_ = plain_ && lower_[i] == -kInfinity && upper_[i] == kInfinity;
  }
  // A method needs a variable, even when there is only one point to evaluate.
  if (free_.empty()) free_.push_back(0);
}

/// People write Number.MAX_VALUE for no bound, and such a box says nothing about the scale.
bool Space::is_boxed(Index i) const {
  return std::max(std::abs(lower_[i]), std::abs(upper_[i])) <= kMaxMagnitude;
}

/// Bounds such as ±1e20 mean that there are none.
bool Space::is_closely_boxed(Index i) const {
  return is_boxed(i) && upper_[i] - lower_[i] <= 4 * largest_guess(start_[i]);
}

void Space::read_start(const Options& options, const Objective* objective) {
  const Value* simplex = options.find(kSimplex);
  if (simplex != nullptr) {
    const std::vector<Value>& vertices = simplex->items();
    if (std::ssize(vertices) != inner_size() + 1 ||
        std::ssize(vertices[0].numbers()) != lower_.size()) {
      fail({"simplex is ", simplex->show(), "; it must be ", inner_size() + 1, " points of length ",
            lower_.size()});
    }
    for (size_t j = 0; j < vertices.size(); ++j) {
      require_inside(vertices[j].numbers().data(), join({"simplex[", j, "]"}));
    }
  }
  if (const Value* x0 = options.find(kX0); x0 != nullptr || simplex != nullptr) {
    start_ = x0 != nullptr ? x0->vector() : simplex->items()[0].vector();
    require_inside(start_.data(), "x0");
    return;
  }
  start_ = objective != nullptr ? objective->start() : lower_;
  for (Index i = 0; i < size(); ++i) {
    if (!is_boxed(i) && objective == nullptr) fail_without_start();
    start_[i] =
        is_boxed(i) ? (lower_[i] + upper_[i]) / 2 : std::clamp(start_[i], lower_[i], upper_[i]);
    if (std::abs(start_[i]) > kMaxMagnitude) fail_without_start();
  }
}

void Space::read_scale(const Options& options) {
  scale_ = options.numbers(kSigma, size(), 0);
  margin_ = scale_;
  for (Index i = 0; i < size(); ++i) {
    const double width = upper_[i] - lower_[i];
    const double size = std::abs(start_[i]);
    const double from_box = std::min(width / 4, largest_guess(size));
    guessed_ = guessed_ || (scale_[i] == 0 && !is_closely_boxed(i));
    if (scale_[i] == 0) scale_[i] = is_boxed(i) ? from_box : size;
    if (scale_[i] < 1 / kMaxMagnitude) scale_[i] = 1;
    // Samples much wider than the box would land anywhere in it, and teach nothing.
    if (width > 0) scale_[i] = std::max(std::min(scale_[i], width / 2), kSmallestSpread);
    margin_[i] = folds_ ? std::min(scale_[i], width) / 5 : 0;
  }
}

void Space::find_region(const Objective* objective) {
  region_lower_ = objective != nullptr ? objective->lower() : lower_;
  region_upper_ = objective != nullptr ? objective->upper() : upper_;
  for (Index i = 0; i < size(); ++i) {
    double& low = region_lower_[i];
    double& high = region_upper_[i];
    if (is_boxed(i)) {
      low = lower_[i];
      // The one variable of a search with none free still needs a box.
      high = upper_[i] > low ? upper_[i] : low + 1 + std::abs(low);
      continue;
    }
    if (!(high - low < kMaxMagnitude && low <= start_[i] && start_[i] <= high)) {
      const double reach = std::max(3 * scale_[i], 8 * kEpsilon * std::abs(start_[i]));
      low = start_[i] - reach;
      high = start_[i] + reach;
    }
    low = std::max(low, lower_[i]);
    high = std::min(high, upper_[i]);
  }
}

void Space::require_inside(const double* point, std::string_view name) const {
  for (Index i = 0; i < lower_.size(); ++i) {
    if (!(point[i] >= lower_[i] && point[i] <= upper_[i])) {
      fail({name, "[", i, "] is ", point[i], "; it must be within the bounds, ", lower_[i], " to ",
            upper_[i]});
    }
  }
}

Vector Space::free_part(const Vector& all) const {
  Vector part(inner_size());
  for (Index k = 0; k < inner_size(); ++k) part[k] = all[free_[k]];
  return part;
}

Setup Space::setup(const Options& options, Random& random, const Vector& start,
                   const Vector& scale) const {
  const bool bounded = !folds_ && !is_one_point();
  Setup setup{.options = options,
              .random = random,
              .start = Vector(inner_size()),
              .scale = free_part(scale),
              .lower = free_part(lower_),
              .upper = free_part(upper_),
              .region_lower = free_part(region_lower_),
              .region_upper = free_part(region_upper_),
              .simplex = {}};
  to_inner(start.data(), setup.start.data());
  for (Index k = 0; k < inner_size() && !bounded; ++k) {
    // Inside a fold, a small step of the objective's takes a longer one of the method's.
    const Index i = free_[k];
    const double depth = std::min(start[i] - lower_[i], upper_[i] - start[i]) + scale[i];
    if (depth < margin_[i]) setup.scale[k] *= std::sqrt(margin_[i] / depth);
    setup.lower[k] = -kInfinity;
    setup.upper[k] = kInfinity;
  }
  return setup;
}

Matrix Space::to_inner(const Matrix& outer) const {
  Matrix inner(inner_size(), outer.cols());
  for (Index j = 0; j < outer.cols(); ++j) to_inner(&outer(0, j), &inner(0, j));
  return inner;
}

void Space::to_outer(Picture& picture) const {
  if (plain_) return;
  // Where the mean lies in a mirror image of the box, so does the cloud's tilt.
  Vector direction = Vector::Constant(inner_size(), 1);
  for (Index k = 0; k < picture.mean.size(); ++k) {
    mirror(free_[k], picture.mean[k], direction[k]);
  }
  const auto map_points = [&](Matrix& points) {
    if (points.size() > 0) to_outer(Matrix(points), points);
  };
  map_points(picture.simplex);
  map_points(picture.members);
  if (picture.mean.size() > 0) {
    Matrix mean = picture.mean;
    map_points(mean);
    picture.mean = mean;
  }
  if (picture.variances.size() > 0) {
    const Vector inner = picture.variances;
    picture.variances.setZero(size());
    for (Index k = 0; k < inner_size(); ++k) picture.variances[free_[k]] = inner[k];
  }
  if (picture.covariance.size() > 0) {
    const Matrix inner = picture.covariance;
    reshape(picture.covariance, size(), size());
    for (Index k = 0; k < inner_size(); ++k) {
      for (Index l = 0; l < inner_size(); ++l) {
        picture.covariance(free_[k], free_[l]) = inner(k, l) * direction[k] * direction[l];
      }
    }
  }
}

void Space::fields(Archive& archive) {
  archive.field("regionLower", region_lower_, kCoordinate);
  archive.field("regionUpper", region_upper_, kCoordinate);
  for (Index i = 0; i < size(); ++i) {
    archive.require(region_lower_[i] < region_upper_[i], "regionUpper");
  }
}

}  // namespace fogwalk

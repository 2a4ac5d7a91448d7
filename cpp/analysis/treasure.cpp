#include "analysis/treasure.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "analysis/cloud_fit.h"
#include "analysis/shape.h"
#include "core/algebra.h"
#include "core/error.h"
#include "optimizers/search.h"
#include "sampling/moments.h"
#include "sampling/weights.h"

namespace fogwalk {
namespace {

using std::numbers::pi;

constexpr size_t kMaxPoints = 100;
constexpr int kRepeats = 20;
constexpr double kFieldWidth = 10;
constexpr double kFieldHeight = 7;
constexpr double kVeinRatio = 4;

constexpr Option kPoints{.name = "points",
                         .type = Option::matrix,
                         .range = kModerate,
                         .help = "Where treasure has turned up."};
constexpr Option kBest{.name = "best",
                       .type = Option::matrix,
                       .range = {.min = -100, .max = 100},
                       .help = "The selected samples of a cloud at the origin, the best first."};
constexpr Option kRate{.name = "cMu",
                       .type = Option::number,
                       .range = kShare,
                       .automatic = "from the 2016 table of Hansen's tutorial",
                       .help = "The learning rate of the rank-μ update."};
constexpr Option kBudget{.name = "budget",
                         .type = Option::integer,
                         .range = {.min = 6, .max = 300},
                         .fallback = 30,
                         .help = "The number of digs in the game."};
constexpr const Option* kOptions[] = {&kPoints, &kBest, &kRate, &kBudget, &kSeed};

const Value& plane_points(const Options& options, const Option& option) {
  const Value& points = options.given()[option.name];
  if (points.items().size() > kMaxPoints || points.items()[0].numbers().size() != 2) {
    fail({option.name, " is ", points.show(), "; it must be 1 to ", kMaxPoints,
          " points with two coordinates each"});
  }
  return points;
}

Value describe_shape(const Matrix& covariance) {
  Picture picture;
  picture.sigma = 1;
  picture.covariance = covariance;
  const Shape shape(picture);
  Value data = Value::record();
  data.set("covariance", Value::columns(covariance)).set("deviations", shape.lengths);
  data.set("axisRatio", shape.axis_ratio()).set("angle", shape.angle());
  return data;
}

Value describe_region(double radius, double area, const Vector& distances) {
  Index holds = 0;
  // A point on the edge is inside, whichever way its distance was rounded.
  for (const double distance : distances) holds += distance <= radius * (1 + 1e-12) ? 1 : 0;
  return Value::record().set("radius", radius).set("area", area).set("holds", holds);
}

/// C after each repeat of C ← (1 − rate) C + rate M, where M is the steps' weighted square.
Value repeat_update(const Matrix& best, const Vector& weights, const Vector& origin, double rate) {
  const Matrix target = weighted_covariance(best, weights, origin);
  Matrix covariance;
  covariance.setZero(2, 2);
  covariance(0, 0) = covariance(1, 1) = 1;
  Value generations = Value::list();
  for (int generation = 0; generation <= kRepeats; ++generation) {
    generations.push(describe_shape(covariance));
    for (Index i = 0; i < 4; ++i) covariance(i) += rate * (target(i) - covariance(i));
  }
  Value update = Value::record();
  update.set("steps", describe_shape(target)).set("generations", std::move(generations));
  return update;
}

Vector point(double x, double y) {
  const double coordinates[] = {x, y};
  return Value::numbers(coordinates).vector();
}

struct Vein {
  explicit Vein(const Options& options) {
    // Another stream than the search's, which must not know where to look.
    Random random(static_cast<uint32_t>(options.number(kSeed, 1)), 77);
    const double turn = 2 * pi * random.uniform();
    const double reach = 0.2 + 0.2 * random.uniform();
    treasure = point(kFieldWidth * (0.5 + reach * std::cos(turn)),
                     kFieldHeight * (0.5 + reach * std::sin(turn)));
    // It lies along neither edge, so that digging along one at a time is slow.
    const double angle = pi * (0.15 + 0.2 * random.uniform() + (random.below(2) == 0 ? 0 : 0.5));
    along = point(std::cos(angle), std::sin(angle));
  }

  double reading(double x, double y) const {
    const double right = x - treasure[0];
    const double up = y - treasure[1];
    const double lengthwise = right * along[0] + up * along[1];
    const double crosswise = kVeinRatio * (up * along[0] - right * along[1]);
    return std::sqrt(lengthwise * lengthwise + crosswise * crosswise);
  }

  Vector treasure, along;
};

}  // namespace

OptionTable treasure_options() { return kOptions; }

Value survey_finds(const Value& options) {
  const CloudFit fit(plane_points(Options(options, kOptions), kPoints));
  double mean_distance = 0;
  double farthest = 0;
  for (const double distance : fit.distances) {
    mean_distance += distance / static_cast<double>(fit.distances.size());
    farthest = std::max(farthest, distance);
  }
  const Vector deviations =
      point(std::sqrt(fit.principal.values[0]), std::sqrt(fit.principal.values[1]));

  Value survey = fit.describe();
  survey.set("deviations", deviations).set("axisRatio", deviations[0] / deviations[1]);
  survey.set("angle", describe_shape(fit.covariance)["angle"]);
  const auto circle = [&](double radius) {
    return describe_region(radius, pi * radius * radius, fit.distances);
  };
  survey.set("meanCircle", circle(mean_distance)).set("enclosingCircle", circle(farthest));
  survey.set("ellipse",
             describe_region(2, 4 * pi * deviations[0] * deviations[1], fit.mahalanobis));
  return survey;
}

Value compare_steps(const Value& options) {
  const Options checked(options, kOptions);
  const Matrix best = plane_points(checked, kBest).matrix();
  const Vector weights = parent_weights(2 * best.cols());
  const double mu_eff = effective_samples({weights.data(), static_cast<size_t>(weights.size())});
  const double usual_rate = std::min(1.0, 2 * (mu_eff - 2 + 1 / mu_eff) / (16 + mu_eff));
  const double rate = checked.number(kRate, usual_rate);
  Vector mean;
  multiply(mean, best, weights);

  Value comparison = Value::record();
  comparison.set("weights", weights).set("cMu", rate).set("newMean", mean);
  comparison.set("fromOld", repeat_update(best, weights, point(0, 0), rate));
  comparison.set("fromNew", repeat_update(best, weights, mean, rate));
  return comparison;
}

Value hunt_treasure(const Value& options) {
  const Options checked(options, kOptions);
  const Vein vein(checked);
  const Vector corner = point(kFieldWidth, kFieldHeight);
  Value settings = Value::record();
  settings.set("x0", point(kFieldWidth / 2, kFieldHeight / 2)).set("sigma", 1.5);
  settings.set("lower", 0).set("upper", corner).set("seed", checked.number(kSeed, 1));
  settings.set("maxEvaluations", checked.number(kBudget)).set("confirm", false);
  Search search(settings.set("toleranceX", 0).set("toleranceF", 0));

  Value generations = Value::list();
  generations.push(search.state());
  while (search.evaluations() < checked.number(kBudget)) {
    const Matrix points = search.ask();
    Vector readings(points.cols());
    for (Index j = 0; j < points.cols(); ++j)
      readings[j] = vein.reading(points(0, j), points(1, j));
    search.tell_values(readings.data(), points.cols());
    generations.push(
        search.state().set("points", Value::columns(points)).set("readings", readings));
  }

  Value hunt = Value::record();
  hunt.set("corner", corner).set("treasure", vein.treasure).set("along", vein.along);
  hunt.set("across", point(-vein.along[1] / kVeinRatio, vein.along[0] / kVeinRatio));
  hunt.set("budget", checked.number(kBudget)).set("generations", std::move(generations));
  return hunt;
}

Value detector_reading(const Value& options, const Value& at) {
  const std::vector<double>& place = at.numbers();
  return place.size() == 2 ? Vein(Options(options, kOptions)).reading(place[0], place[1]) : kNaN;
}

}  // namespace fogwalk

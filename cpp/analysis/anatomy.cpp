#include "analysis/anatomy.h"

#include <cmath>

#include "core/algebra.h"
#include "sampling/moments.h"

namespace fogwalk {
namespace {

constexpr Index kSize = 2;

bool is_generation(const Value& before, const Value& after) {
  return after.find("pathC") != nullptr && after["mean"].numbers().size() == kSize &&
         after["pathC"].numbers().size() == kSize && !before["confirming"].flag() &&
         before["restarts"].number() == after["restarts"].number() &&
         after["points"].items().size() == after["weights"].numbers().size();
}

double length(const Vector& vector) { return std::sqrt(dot(vector.data(), vector.data(), kSize)); }

/// A path is what is `kept` of the old one, plus what this generation has `added` (eq. 43 and 45).
Value path_terms(const Value& before, const Value& after, double rate) {
  Vector kept = before.vector();
  Vector added = after.vector();
  Value terms = Value::record();
  terms.set("path", added).set("length", length(added)).set("oldLength", length(kept));
  scale_by(kept.data(), 1 - rate, kSize);
  add_scaled(added.data(), -1, kept.data(), kSize);
  terms.set("kept", kept).set("added", added);
  return terms;
}

}  // namespace

Value anatomy(const Value& before, const Value& after) {
  if (!is_generation(before, after)) return {};
  const Value& parameters = after["parameters"];
  const double c_c = parameters["cC"].number();
  const double c_1 = parameters["c1"].number();
  const double c_mu = parameters["cMu"].number();
  const double sigma = before["sigma"].number();
  const Vector weights = after["weights"].vector();
  const Vector old_mean = before["mean"].vector();

  const auto to_step = [&](double* point) {
    add_scaled(point, -1, old_mean.data(), kSize);
    scale_by(point, 1 / sigma, kSize);
  };
  Vector mean_step = after["mean"].vector();
  to_step(mean_step.data());
  Matrix steps = after["points"].matrix();
  double decay = 1 - c_1 * (after["hSigma"].flag() ? 1 : 1 - c_c * (2 - c_c));  // eq. 47
  bool active = false;
  for (Index j = 0; j < steps.cols(); ++j) {
    to_step(&steps(0, j));
    decay -= c_mu * weights[j];
    active |= weights[j] < 0;
  }

  const std::vector<double>& path = after["pathC"].numbers();
  Matrix rank_one(kSize, kSize);
  for (Index i = 0; i < kSize * kSize; ++i) rank_one(i) = path[i % kSize] * path[i / kSize];
  Vector origin;
  origin.setZero(kSize);
  Matrix rank_mu = weighted_covariance(steps, weights, origin);
  if (active) {
    // Negative weights are rescaled with a factor that no view shows, so their term is what is
    // left.
    rank_mu = after["covariance"].matrix();
    add_scaled(rank_mu.data(), -decay, before["covariance"].matrix().data(), kSize * kSize);
    combine(rank_mu.data(), 1 / c_mu, rank_mu.data(), -c_1 / c_mu, rank_one.data(), kSize * kSize);
  }

  Value terms = Value::record();
  terms.set("parameters", parameters).set("oldMean", old_mean).set("oldSigma", sigma);
  terms.set("oldCovariance", before["covariance"]).set("decay", decay);
  terms.set("steps", Value::columns(steps)).set("meanStep", mean_step);
  terms.set("pathSigma",
            path_terms(before["pathSigma"], after["pathSigma"], parameters["cSigma"].number()));
  terms.set("pathC", path_terms(before["pathC"], after["pathC"], c_c));
  terms.set("rankOne", Value::columns(rank_one)).set("rankMu", Value::columns(rank_mu));
  return terms;
}

}  // namespace fogwalk

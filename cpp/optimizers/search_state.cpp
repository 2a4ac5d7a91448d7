// Setting a search up, and reporting on it.
#include <algorithm>
#include <cmath>

#include "core/algebra.h"
#include "optimizers/noise_handling.h"
#include "optimizers/search.h"
#include "optimizers/search_options.h"

namespace fogwalk {
namespace {

double default_budget(const Options& options, const MethodRow& row, Index dimension, Index size) {
  const double generations = row.has(kConverges) ? 2000 : 1;
  return std::max(row.budget(dimension), generations * size) * (1 + options.number(kRestarts));
}

}  // namespace

Search::Search(const Value& options, const Objective* objective)
    : options_(read_search_options(options)),
      row_(chosen_method(options_)),
      space_(options_, row_, objective),
      best_{.point = space_.start()},
      course_(options_, row_, space_, best_),
      target_(options_.number(kTarget)),
      budget_(options_.number(kMaxEvaluations, default_budget(options_, row_, space_.inner_size(),
                                                              course_.population_size()))) {
  if (space_.is_one_point()) budget_ = 1;
  reshape(batch_.points, space_.inner_size(), 0);
  reshape(points_, dimension(), 0);
}

Search::~Search() = default;

uint32_t Search::seed() const { return static_cast<uint32_t>(options_.number(kSeed, 0)); }

void Search::evaluate_start_first() {
  if (equal(ask().data(), space_.start().data(), dimension())) return;
  held_ = true;
  source_ = Source::start;
  points_ = space_.start();
}

void Search::cut_to_budget() {
  Matrix affordable(dimension(), static_cast<Index>(budget_ - evaluations_));
  copy(affordable.data(), asked().data(), affordable.size());
  points_.swap(affordable);
  source_ = Source::cut;
}

void Search::end(StopReason reason) {
  stop_ = reason;
  course_.end();
}

Picture Search::picture(bool full) const {
  Picture picture;
  course_.method().describe(picture, full);
  space_.to_outer(picture);
  if (source_ != Source::method || picture.weights.size() != batch_.values.size()) {
    picture.weights.resize(0);
  }
  const Index n = dimension();
  if (picture.covariance.size() > 0) {
    picture.variances.resize(n);
    for (Index i = 0; i < n; ++i) picture.variances[i] = picture.covariance(i, i);
  } else if (picture.variances.size() > 0 && n <= kLargestSpelledOut) {
    reshape(picture.covariance, n, n);
    for (Index i = 0; i < n; ++i) picture.covariance(i, i) = picture.variances[i];
  }
  return picture;
}

Value Search::state(bool full) const {
  Picture shapes = picture(full);
  Value best;
  if (!std::isnan(best_.value)) best = Value::record().set("x", best_.point).set("f", best_.value);

  Value state = full ? std::move(shapes.extras) : Value::record();
  state.set("generation", generation_).set("evaluations", evaluations_);
  state.set("best", std::move(best)).set("stop", stop_name(stop_));
  state.set("restarts", course_.restarts()).set("populationSize", course_.population_size());
  state.set("confirming", course_.is_probing());
  if (shapes.mean.size() > 0) state.set("mean", shapes.mean);
  if (!std::isnan(shapes.sigma)) state.set("sigma", shapes.sigma);
  if (!full) return state;
  if (shapes.variances.size() > 0) state.set("variances", shapes.variances);
  if (shapes.covariance.size() > 0) state.set("covariance", Value::columns(shapes.covariance));
  if (shapes.simplex.size() > 0) state.set("simplex", Value::columns(shapes.simplex));
  if (shapes.members.size() > 0) state.set("members", Value::columns(shapes.members));
  return state;
}

Value Search::result() const {
  Value result = Value::record();
  result.set("x", best_.point).set("f", best_.value).set("evaluations", evaluations_);
  result.set("generations", generation_).set("stop", stop_name(stop_)).set("seed", seed());
  // Under noise the best value is mostly luck, and the cloud's centre is the better estimate.
  if (options_.flag(kNoiseHandling)) result.set("mean", picture(false).mean);
  return result;
}

}  // namespace fogwalk

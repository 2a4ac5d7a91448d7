// Setting a search up, reporting on it, and saving it.
#include <algorithm>
#include <cmath>

#include "core/algebra.h"
#include "core/error.h"
#include "core/json.h"
#include "optimizers/noise_handling.h"
#include "optimizers/search.h"
#include "optimizers/search_options.h"

namespace fogwalk {
namespace {

constexpr const char* kFormat = "fogwalk-optimizer";
constexpr double kVersion = 1;

/// Above this a diagonal covariance is reported only as `variances`.
constexpr Index kLargestSpelledOut = 100;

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

/// A save may come back with another budget than it had.
void Search::apply_budget() {
  const bool spent = evaluations_ >= budget_;
  if (spent && stop_ == StopReason::none) end(StopReason::max_evaluations);
  if (!spent && stop_ == StopReason::max_evaluations) {
    stop_ = StopReason::none;
    course_.resume();
  }
  if (!spent && pending_ && evaluations_ + asked().cols() > budget_) cut_to_budget();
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

void Search::fields(Archive& archive) {
  archive.part("space", space_);
  archive.field("bestPoint", best_.point, kCoordinate);
  space_.require_inside(best_.point.data(), "bestPoint");
  archive.field("bestValue", best_.value, kAnyNumber);
  archive.count("evaluations", evaluations_);
  archive.count("generation", generation_, evaluations_);
  archive.count("stop", stop_, static_cast<int>(StopReason::diverged));
  archive.part("course", course_);

  archive.count("source", source_, static_cast<int>(Source::cut));
  archive.field("pending", pending_);
  archive.field("held", held_);
  const auto most = static_cast<Index>(kMaxNumbers);
  archive.columns("innerPoints", batch_.points, most, kCoordinate);
  archive.columns("points", points_, most, kCoordinate);
  archive.entries("values", batch_.values, most, kAnyNumber);
  if (!archive.restoring()) return;

  for (Index j = 0; j < points_.cols(); ++j) space_.require_inside(&points_(0, j), "points");
  const bool from_method = pending_ && source_ == Source::method;
  archive.require(!pending_ || asked().cols() > 0, "points");
  archive.require(!from_method || asked().cols() == batch_.points.cols(), "points");
  if (from_method || held_) {
    // Only the method knows how many points it expects. Asking changes it, so it is read again.
    Matrix expected;
    course_.method().ask(expected);
    archive.require(batch_.points.cols() == expected.cols(), "innerPoints");
    archive.part("course", course_);
  }
}

Value Search::save() {
  // The start may have come from an objective, which a restored search does not have.
  Value options = options_.given();
  options.set(kX0.name, space_.start());
  Archive archive;
  archive.part("search", *this);
  Value saved = Value::record();
  saved.set("format", kFormat).set("version", kVersion).set("options", std::move(options));
  return to_json_data(saved.set("search", archive.take()["search"]));
}

std::unique_ptr<Search> Search::restore(const Value& saved) {
  const Value* format = saved.find("format");
  if (format == nullptr || format->text() != kFormat) {
    fail({"the text is not a saved optimizer: it lacks \"format\": \"", kFormat, "\""});
  }
  if (const Value* version = saved.find("version"); version && version->number() > kVersion) {
    fail({"the optimizer was saved by a newer Fogwalk, in version ", version->number(),
          " of the format; this one reads version ", kVersion});
  }
  try {
    const Value data = from_json_data(saved);
    Archive archive(data);
    archive.require(data["version"].number() == kVersion, "version");
    auto search = std::make_unique<Search>(data["options"]);
    archive.part("search", *search);
    search->apply_budget();
    return search;
  } catch (const Error& error) {
    fail({"the saved optimizer is damaged: ", error.what()});
  }
}

}  // namespace fogwalk

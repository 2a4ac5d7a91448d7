// The saved form of a search.
#include "core/error.h"
#include "core/json.h"
#include "optimizers/search.h"
#include "optimizers/search_options.h"

namespace fogwalk {
namespace {

constexpr const char* kFormat = "fogwalk-optimizer";
constexpr double kVersion = 1;

}  // namespace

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

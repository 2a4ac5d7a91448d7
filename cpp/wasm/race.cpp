#include "analysis/race.h"

#include "wasm/boundary.h"

namespace fogwalk::wasm {
namespace {

/// A JavaScript function from a point to a number. It must not throw.
class Callback final : public Objective {
 public:
  Callback(emscripten::val function, Index dimension)
      : function_(std::move(function)), dimension_(dimension) {}

  Index dimension() const override { return dimension_; }
  void evaluate(const double* points, Index count, double* values) override {
    for (Index j = 0; j < count; ++j) {
      const Value point =
          Value::numbers({points + j * dimension_, static_cast<size_t>(dimension_)});
      values[j] = function_(to_js(point)).as<double>();
    }
  }
  std::unique_ptr<Objective> for_run(uint32_t /*seed*/) const override {
    return std::make_unique<Callback>(function_, dimension_);
  }
  Vector start() const override { return Vector::Constant(dimension_, 0); }
  Vector lower() const override { return Vector::Constant(dimension_, -kInfinity); }
  Vector upper() const override { return Vector::Constant(dimension_, kInfinity); }

 private:
  emscripten::val function_;
  Index dimension_;
};

/// `function` is undefined unless it stands in for the objective.
std::unique_ptr<Race> create_race(const Value& setup, emscripten::val function) {
  if (function.isUndefined() || setup["runs"].items().empty()) return std::make_unique<Race>(setup);
  // A search knows best how to refuse options that give no size.
  const Search first(setup["runs"].items()[0]["options"]);
  const Callback callback(std::move(function), first.dimension());
  return std::make_unique<Race>(setup, &callback);
}

}  // namespace

EMSCRIPTEN_BINDINGS(race) {
  emscripten::class_<Race>("Race")
      .function("step", guarded<&Race::step>)
      .function("view", guarded<&Race::view>)
      .function("records", guarded<&Race::records>)
      .function("save", guarded<&Race::save>)
      .function("restore", guarded<&Race::restore>)
      .function("facts", guarded<&Race::facts>)
      .function("heights", guarded<&Race::heights>)
      .function("map", guarded<&Race::map>);
  emscripten::function("createRace", guarded<create_race>);
}

}  // namespace fogwalk::wasm

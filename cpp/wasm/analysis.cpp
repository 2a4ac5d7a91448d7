#include "analysis/cloud_fit.h"
#include "analysis/posterior.h"
#include "analysis/quartiles.h"
#include "analysis/treasure.h"
#include "analysis/trial.h"
#include "problems/landscape.h"
#include "wasm/boundary.h"

namespace fogwalk::wasm {
namespace {

Value scatter_in_bounds(const Value& options) { return scatter_start(options, nullptr); }

}  // namespace

EMSCRIPTEN_BINDINGS(analysis) {
  emscripten::class_<Trial>("Trial")
      .function("advance", guarded<&Trial::advance>)
      .function("outcome", guarded<&Trial::outcome>);
  emscripten::function("scatterStart", guarded<scatter_in_bounds>);
  emscripten::function("createSearchTrial", guarded<create_search_trial>);
  emscripten::function("createControlTrial", guarded<create_control_trial>);
  emscripten::function("quartiles", guarded<quartiles>);
  emscripten::function("quartileCurves", guarded<quartile_curves>);

  emscripten::function("fitCloud", guarded<fit_cloud>);
  emscripten::function("surveyFinds", guarded<survey_finds>);
  emscripten::function("compareSteps", guarded<compare_steps>);
  emscripten::function("huntTreasure", guarded<hunt_treasure>);
  emscripten::function("detectorReading", guarded<detector_reading>);

  emscripten::function("posterior", guarded<posterior>);
  emscripten::function("gridMap", guarded<grid_map>);
}

}  // namespace fogwalk::wasm

#include "optimizers/search.h"

#include <emscripten/em_macros.h>
#include <emscripten/heap.h>

#include "optimizers/search_options.h"
#include "wasm/boundary.h"

namespace fogwalk::wasm {
namespace {

/// A search as JavaScript drives it. Points and values are copied straight out of and into the
/// memory, and the calls of each generation are plain exports, because an embind call would cost
/// more than a whole generation in two variables.
struct Driver {
  /// What each call leaves for JavaScript to read. Places count doubles from the start of memory.
  struct Status {
    double stop, generation, evaluations, points_place, inbox_place, target;
  };

  explicit Driver(std::unique_ptr<Search> owned) : search(std::move(owned)) { publish(); }

  static double place(const void* address) { return reinterpret_cast<uintptr_t>(address) >> 3; }

  void publish() {
    status.stop = static_cast<int>(search->stop());
    status.generation = search->generation();
    status.evaluations = search->evaluations();
    status.target = search->target();
  }

  /// Room for `count` values, and their points behind them.
  void reserve(Index count) {
    const Index size = count * (search->dimension() + 1);
    if (inbox.size() < size) inbox = Vector(size);
    status.inbox_place = place(inbox.data());
  }

  int ask() {
    const Matrix& points = search->ask();
    status.points_place = place(points.data());
    reserve(points.cols());
    return points.cols();
  }

  Status status{};
  std::unique_ptr<Search> search;
  std::unique_ptr<Objective> objective;
  Vector inbox;
};
static_assert(sizeof(Driver::Status) == 6 * sizeof(double),
              "web/src/wasm/search.ts reads it by place");

std::unique_ptr<Driver> create_search(const Value& options) {
  return std::make_unique<Driver>(std::make_unique<Search>(options));
}

std::unique_ptr<Driver> create_search_on(const Value& options, const Value& description) {
  const auto objective = make_objective(description, given_dimension(options));
  auto driver = std::make_unique<Driver>(std::make_unique<Search>(options, objective.get()));
  driver->objective = objective->for_run(driver->search->seed());
  return driver;
}

std::unique_ptr<Driver> restore_search(const Value& saved) {
  return std::make_unique<Driver>(Search::restore(saved));
}

double status_place(Driver& driver) { return Driver::place(&driver); }
double dimension(Driver& driver) { return driver.search->dimension(); }
void evaluate_start_first(Driver& driver) { driver.search->evaluate_start_first(); }
void reserve(Driver& driver, double count) { driver.reserve(static_cast<Index>(count)); }
Value state(Driver& driver, bool full) { return driver.search->state(full); }
Value result(Driver& driver) { return driver.search->result(); }
Value save(Driver& driver) { return driver.search->save(); }

emscripten::val memory() {
  const auto* origin = static_cast<const double*>(nullptr);
  return emscripten::val(emscripten::typed_memory_view(emscripten_get_heap_size() / 8, origin));
}

/// Runs a plain export's work, and gives −1 if it failed.
template <class Work>
int attempt(Driver* driver, Work work) {
  try {
    const int result = work();
    driver->publish();
    return result;
  } catch (...) {
    report_exception();
  }
  return -1;
}

}  // namespace

extern "C" {

/// Tells the `count` values in the inbox, if any. Gives the number of points asked next, or 0 once
/// the search has stopped.
EMSCRIPTEN_KEEPALIVE int search_advance(Driver* driver, int count) {
  return attempt(driver, [=] {
    if (count > 0) driver->search->tell_values(driver->inbox.data(), count);
    return driver->search->stop() == StopReason::none ? driver->ask() : 0;
  });
}

EMSCRIPTEN_KEEPALIVE int search_ask(Driver* driver) {
  return attempt(driver, [=] { return driver->ask(); });
}

/// Tells the `count` pairs in the inbox.
EMSCRIPTEN_KEEPALIVE int search_tell(Driver* driver, int count) {
  return attempt(driver, [=] {
    driver->search->tell(driver->inbox.data() + count, driver->inbox.data(), count);
    return 0;
  });
}

/// Runs up to `count` generations on the search's own objective.
EMSCRIPTEN_KEEPALIVE int search_run(Driver* driver, int count) {
  return attempt(driver, [=] {
    Search& search = *driver->search;
    for (int i = 0; i < count && search.stop() == StopReason::none; ++i) {
      search.step(*driver->objective);
    }
    return 0;
  });
}
}

EMSCRIPTEN_BINDINGS(search) {
  emscripten::class_<Driver>("Search")
      .function("statusPlace", guarded<status_place>)
      .function("dimension", guarded<dimension>)
      .function("evaluateStartFirst", guarded<evaluate_start_first>)
      .function("reserve", guarded<reserve>)
      .function("state", guarded<state>)
      .function("result", guarded<result>)
      .function("save", guarded<save>);
  emscripten::function("createSearch", guarded<create_search>);
  emscripten::function("createSearchOn", guarded<create_search_on>);
  emscripten::function("restoreSearch", guarded<restore_search>);
  emscripten::function("memory", memory);
}

}  // namespace fogwalk::wasm

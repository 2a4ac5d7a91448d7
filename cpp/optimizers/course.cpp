#include "optimizers/course.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "optimizers/search_options.h"

namespace fogwalk {
namespace {

enum class RestartStrategy { ipop, bipop };

double largest_population(const Space& space) { return std::floor(kMaxNumbers / space.size()); }

/// Thirty orders of magnitude beyond anything in the start.
double horizon(const Space& space) {
  double size = 1;
  for (const Index i : space.free_variables()) {
    size = std::max(size, std::max(std::abs(space.start()[i]), space.scale()[i]));
  }
  return 1e30 * size;
}

}  // namespace

Course::Course(const Options& options, const MethodRow& row, const Space& space, const Best& best)
    : options_(options),
      row_(row),
      space_(space),
      best_(best),
      tolerances_{options.number(kToleranceX), options.number(kToleranceF)},
      random_(static_cast<uint32_t>(options.number(kSeed, 0))),
      scale_(space.scale()),
      guess_(space.scale_is_guessed() && row.has(kConverges) && options.flag(kConfirm)
                 ? Guess::untested
                 : Guess::settled),
      population_size_(options.integer(kPopulationSize, row.population_size(space.inner_size()))),
      first_population_size_(population_size_),
      claim_{.point = space.start()} {
  if (population_size_ > largest_population(space)) {
    fail({"populationSize is ", population_size_, "; with ", space.size(),
          " variables the limit is ", largest_population(space), " (", kMaxNumbers, " numbers)"});
  }
  begin_run(space.start(), scale_);
}

void Course::begin_run(Vector start, Vector scale) {
  for (const Index i : space_.free_variables()) {
    const double width = space_.upper()[i] - space_.lower()[i];
    if (width > 0) scale[i] = std::min(scale[i], width / 2);
    scale[i] = std::clamp(scale[i], kSmallestSpread, kMaxMagnitude);
    scale_[i] = std::max(scale_[i], scale[i]);
  }
  run_start_ = std::move(start);
  run_scale_ = std::move(scale);
  ++runs_;
  create_method();
}

void Course::create_method() {
  Setup setup = space_.setup(options_, random_, run_start_, run_scale_);
  setup.population_size = population_size_;
  if (const Value* simplex = options_.find(kSimplex); simplex != nullptr && runs_ == 1) {
    setup.simplex = space_.to_inner(simplex->matrix());
  }
  method_ = row_.create(setup);
  watcher_ =
      StopWatcher(tolerances_, row_, space_.free_part(scale_), population_size_, horizon(space_));
}

StopReason Course::end_run(StopReason reason, const Batch& last) {
  if (reason == StopReason::diverged) {
    const double far = 1e-10 * horizon(space_);
    if (std::ranges::any_of(best_.point, [=](double x) { return std::abs(x) > far; }))
      return reason;
    // The values did not lead there: the cloud has only blown up, as it can among a box's folds.
    reason = StopReason::flat;
  }
  if (restarts_ < options_.number(kRestarts)) {
    restart();
    return StopReason::none;
  }
  return options_.flag(kConfirm) ? confirm(reason, last) : reason;
}

/// IPOP (Auger and Hansen, 2005) and BIPOP (Hansen, 2009).
void Course::restart() {
  small_runs_credit_ += in_small_run_ ? -watcher_.evaluations() : watcher_.evaluations();
  in_small_run_ = options_.choice<RestartStrategy>(kRestartStrategy) == RestartStrategy::bipop &&
                  restarts_ > 0 && small_runs_credit_ > 0;
  Vector scale = space_.scale();
  double doublings = restarts_;
  if (in_small_run_) {
    const double share = random_.uniform();
    doublings = (doublings - 1) * share * share;
    scale *= std::pow(10, -2 * random_.uniform());
  } else {
    doublings = ++restarts_;
  }
  if (std::ranges::find(row_.options, &kPopulationSize) != row_.options.end()) {
    population_size_ = static_cast<Index>(
        std::min(first_population_size_ * std::pow(2, doublings), largest_population(space_)));
  }

  // A population samples its own way from x0, where a lone point would retrace its path.
  Vector start = population_size_ > 1 ? space_.start() : scattered(space_.start(), scale);
  for (const Index i : space_.free_variables()) {
    const double width = space_.upper()[i] - space_.lower()[i];
    if (space_.is_closely_boxed(i)) start[i] = space_.lower()[i] + width * random_.uniform();
  }
  begin_run(std::move(start), std::move(scale));
}

Vector Course::scattered(const Vector& centre, const Vector& scale) {
  Vector point = centre;
  for (const Index i : space_.free_variables()) {
    point[i] =
        std::clamp(centre[i] + scale[i] * random_.normal(), space_.lower()[i], space_.upper()[i]);
  }
  return point;
}

void Course::end() {
  ended_ = true;
  if (guess_ == Guess::being_probed) guess_ = Guess::untested;
  probes_.reset();
}

void Course::fields(Archive& archive) {
  archive.field("scale", scale_, kSpread);
  archive.count("guess", guess_, static_cast<int>(Guess::settled));
  archive.field("ended", ended_);
  archive.field("runs", runs_, kCountRange);
  archive.field("runStart", run_start_, kCoordinate);
  archive.field("runScale", run_scale_, kSpread);
  archive.count("populationSize", population_size_, largest_population(space_));
  archive.field("restarts", restarts_, {.min = 0, .max = options_.number(kRestarts)});
  archive.require(population_size_ >= first_population_size_ &&
                      population_size_ <= first_population_size_ * std::pow(2, restarts_),
                  "populationSize");
  archive.field("inSmallRun", in_small_run_);
  archive.field("smallRunsCredit", small_runs_credit_);
  archive.field("claimPoint", claim_.point, kCoordinate);
  archive.field("claimValue", claim_.value, kAnyNumber);
  archive.count("verdict", verdict_, static_cast<int>(StopReason::diverged));
  archive.field("disagreements", disagreements_, kCountRange);

  bool probing = is_probing();
  archive.field("probing", probing);
  if (archive.restoring()) {
    space_.require_inside(run_start_.data(), "runStart");
    create_method();
    if (probing) probes_.emplace(space_, tolerances_, run_start_, 0, scale_);
  }
  if (probes_) archive.part("probes", *probes_);
  archive.part("method", *method_);
  archive.part("watcher", watcher_);
  // Last, because a method may draw numbers while it is constructed.
  archive.part("random", random_);
}

}  // namespace fogwalk

#include "control/controller.h"

#include <algorithm>
#include <cmath>

#include "control/options.h"
#include "control/temperature.h"
#include "control/trace.h"
#include "core/algebra.h"
#include "core/archive.h"
#include "core/error.h"
#include "sampling/weights.h"

namespace fogwalk::control {
namespace {

using Kind = Value::Kind;

/// Pinneri et al. 2020, "Sample-efficient Cross-Entropy Method for Real-time Planning".
constexpr double kKeptShare = 0.3;
constexpr double kIcemExponent = 2;
/// How often one update may draw its samples, while the size of the noise is far off.
constexpr int kMaxDraws = 16;

bool has_elites(Weighting weighting) {
  return weighting == Weighting::cem || weighting == Weighting::icem;
}

/// Fewer than about four effective samples follow the noise, but the weights must stay selective.
double target_effective_samples(double samples) {
  return std::max({samples / 32, std::min(samples / 4, 4.0), 1.0});
}

}  // namespace

Settings::Settings(const Value& given)
    : options(given, kControllerOptions),
      task(options),
      samples(options.integer(kSamples)),
      horizon(options.integer(kHorizon)),
      weighting(options.choice<Weighting>(kWeighting)),
      elite_count(options.integer(kEliteCount, std::max<Index>(samples / 8, 1))),
      temperature(options.number(kTemperature, 0)),
      gamma(options.number(kGamma)),
      noise(options, task, horizon, weighting == Weighting::icem ? kIcemExponent : 0),
      // The control cost is measured in sigmas, so it needs them to stay.
      tuned(task.model().sigma == nullptr && !options.has(kSigma) &&
            !options.has(kNoiseCovariance) && gamma == 0) {
  const double numbers = static_cast<double>(samples) * horizon * task.control_size();
  if (numbers > kMaxNumbers) {
    fail({"samples × horizon × controls is ", numbers, "; it must be at most ", kMaxNumbers});
  }
  if (temperature > 0 && weighting != Weighting::mppi) {
    fail({"temperature is ", temperature, R"(; only the weighting "mppi" has one)"});
  }
  if (options.has(kEliteCount) && !has_elites(weighting)) {
    fail({"eliteCount is ", elite_count, R"(; only the weightings "cem" and "icem" have one)"});
  }
  if (elite_count > samples) {
    fail({"eliteCount is ", elite_count, "; it must be at most samples, which is ", samples});
  }
}

Controller::Controller(const Value& options) {
  adopt(options);
  random_ = Random(static_cast<uint32_t>(settings_->options.number(kSeed, 0)));
}

Controller::~Controller() = default;

void Controller::adopt(const Value& options) {
  auto settings = std::make_unique<Settings>(options);
  const Index size = settings->task.control_size();
  Rollouts rollouts(settings->samples, size, settings->horizon);
  const bool same_shape = nominal_.rows() == size && nominal_.cols() == settings->horizon;
  if (!same_shape || settings->weighting != Weighting::icem || kept_.cols() >= settings->samples) {
    reshape(kept_, size * (settings->horizon - 1), 0);
  }
  resize_keeping(nominal_, size, settings->horizon);
  // Steps that are new start at 0, or as near as the range allows.
  for (Index i = 0; i < nominal_.size(); ++i) {
    if (nominal_(i) == 0) nominal_(i) = settings->task.clamp(i % size, 0);
  }
  if (tuner_.controls() != size) tuner_ = NoiseTuner(size);
  rollouts_ = std::move(rollouts);
  settings_ = std::move(settings);
  origin_.resize(0);
}

void Controller::update(const Value& changes) {
  if (!changes.is(Kind::record)) adopt(changes);  // Which refuses it.
  // Options that the changes supersede go, so that they are not refused as clashes.
  Value superseded = Value::record();
  if (changes.find(kSigma.name) != nullptr) superseded.set(kNoiseCovariance.name, Value());
  if (changes.find(kNoiseCovariance.name) != nullptr) superseded.set(kSigma.name, Value());
  if (const Value* weighting = changes.find(kWeighting.name)) {
    const std::string& name = weighting->text();
    if (name != "mppi") superseded.set(kTemperature.name, Value());
    if (!name.ends_with("cem")) superseded.set(kEliteCount.name, Value());
  }
  adopt(merge(merge(settings_->options.given(), superseded), changes));
  if (const Value* seed = changes.find(kSeed.name)) {
    random_ = Random(static_cast<uint32_t>(seed->number()));
  }
}

const Decision& Controller::decide(const Vector& state) {
  const Random random_before = random_;
  const NoiseTuner tuner_before = tuner_;
  const Decision decision_before = decision_;
  origin_.resize(0);
  Index finite = solve(state);
  for (int draw = 1; settings_->tuned; ++draw) {
    const bool too_wide = finite == 0 || reject_bad_mean(state);
    const bool again = tuner_.learn(task(), rollouts_.costs(), trials_, kept_.cols(), too_wide);
    if (!again || draw == kMaxDraws) break;
    finite = solve(state);
  }
  const char* unstable = unstable_variable(task(), state, finite > 0 ? solution_ : nominal_);
  if (finite == 0 || unstable != nullptr) {
    random_ = random_before;
    tuner_ = tuner_before;
    decision_ = decision_before;
    if (unstable != nullptr) {
      fail({"dt is ", task().dt(), "; it must be shorter, since ", unstable,
            " overshoots more with each step"});
    }
    fail({"no rollout from the state ", Value(state).show(), " has a finite cost"});
  }
  origin_ = state;

  shift_plan();
  decision_.action.resize(solution_.rows());
  for (Index j = 0; j < solution_.rows(); ++j) {
    // A mean of clamped controls can leave the range by a rounding error.
    decision_.action[j] = task().clamp(j, solution_(j, 0));
  }
  if (settings_->weighting == Weighting::icem) keep_elites(finite);
  return decision_;
}

void Controller::draw_noise(Matrix& block) { settings_->noise.draw(random_, block); }

/// Draws the samples and takes their weighted mean. Gives how many have a finite cost.
Index Controller::solve(const Vector& state) {
  simulate(state);
  Index finite = 0;
  for (const double cost : rollouts_.costs()) finite += static_cast<Index>(cost < kInfinity);
  if (finite == 0) return 0;
  weigh(finite);
  rollouts_.average(weights_, solution_);
  return finite;
}

/// Where costs are convex, a mean of samples is no worse than they are on average. If it is, the
/// noise spans several valleys, as between the headings π and −π, and the best sample stands in.
bool Controller::reject_bad_mean(const Vector& state) {
  const Vector& costs = rollouts_.costs();
  double margin = 0;
  for (Index k = 0; k < costs.size(); ++k) margin += weights_[k] > 0 ? weights_[k] * costs[k] : 0;
  margin += 1e-9 * std::abs(margin);
  const Trace mean = trace(task(), state, solution_);
  for (const double term : mean.costs) margin -= term;
  if (margin >= 0) return false;
  elite_weights(costs, 1, weights_);
  decision_.effective_samples = 1;
  rollouts_.average(weights_, solution_);
  return true;
}

void Controller::simulate(const Vector& state) {
  if (settings_->tuned) reshape(trials_, task().control_size(), settings_->samples);
  Matrix prices;
  if (settings_->gamma > 0) {
    prices = nominal_;
    scale_by(prices.data(), settings_->gamma, prices.size());
    for (Index t = 0; t < prices.cols(); ++t) settings_->noise.apply_precision(&prices(0, t));
  }
  for (Index block = 0; block < std::ssize(rollouts_.blocks()); ++block) {
    draw_noise(rollouts_.blocks()[block]);
    if (settings_->tuned)
      tuner_.vary(random_, rollouts_.blocks()[block], block * kBlockLanes, trials_);
    inject_kept(block);
    rollouts_.simulate(block, task(), state, nominal_, prices);
  }
}

/// The first samples are the kept ones, with new noise for their last step only.
void Controller::inject_kept(Index block) {
  const Index end = std::min(kept_.cols(), (block + 1) * kBlockLanes);
  for (Index k = block * kBlockLanes; k < end; ++k) {
    rollouts_.overwrite(k, kept_.data() + k * kept_.rows(), kept_.rows());
  }
}

void Controller::weigh(Index finite) {
  const Settings& settings = *settings_;
  const Vector& costs = rollouts_.costs();
  if (settings.weighting != Weighting::mppi) {
    const Index count = has_elites(settings.weighting) ? std::min(settings.elite_count, finite) : 1;
    elite_weights(costs, count, weights_);
    decision_.temperature = 0;
    decision_.effective_samples = count;
    return;
  }
  if (settings.temperature > 0) {
    exponential_weights(costs, settings.temperature, weights_);
    decision_.temperature = settings.temperature;
  } else {
    decision_.temperature =
        solve_temperature(costs, target_effective_samples(finite), decision_.temperature, weights_);
  }
  decision_.effective_samples =
      effective_samples({weights_.data(), static_cast<size_t>(weights_.size())});
}

/// The new last step is 0, as in the papers. Tuned noise would have to stay large to raise that to
/// a steady load again and again, so there the last step is a running mean of the actions.
void Controller::shift_plan() {
  const Index size = solution_.rows();
  const Index horizon = solution_.cols();
  copy(nominal_.data(), solution_.data() + size, size * (horizon - 1));
  for (Index j = 0; j < size; ++j) {
    double& last = nominal_(j, horizon - 1);
    last = task().clamp(j, settings_->tuned ? last + (solution_(j, 0) - last) / horizon : 0);
  }
}

/// The best elites go on to the next update, and so does the plan itself, as an offset of zero.
void Controller::keep_elites(Index finite) {
  const auto share = static_cast<Index>(std::ceil(kKeptShare * settings_->elite_count));
  const Index count = std::min(share, finite / 2);
  Ranking ranking;
  rank(rollouts_.costs(), ranking, count);
  kept_.setZero(kept_.rows(), count + static_cast<Index>(rollouts_.samples() > 2));
  for (Index k = 0; k < count; ++k) {
    const Matrix elite = rollouts_.sequence(ranking[k]);
    combine(kept_.data() + k * kept_.rows(), 1, elite.data() + elite.rows(), -1, nominal_.data(),
            kept_.rows());
  }
}

Value Controller::plan(const Value& state) {
  decide(read_vector("state", state, task().model().state_names));
  return decision();
}

Value Controller::decision() const {
  Value result = Value::record();
  result.set("action", decision_.action).set("effectiveSamples", decision_.effective_samples);
  result.set("temperature", decision_.temperature > 0 ? Value(decision_.temperature) : Value());
  return result;
}

Value Controller::advance(const Value& state, const Value& action) const {
  Vector next = read_vector("state", state, task().model().state_names);
  take_step(task(), next, read_vector("action", action, task().model().control_names));
  return next;
}

void Controller::fields(Archive& archive) {
  archive.part("random", random_);
  archive.field("nominal", nominal_);
  archive.columns("kept", kept_, settings_->samples);
  archive.part("tuner", tuner_);
  archive.field("effectiveSamples", decision_.effective_samples);
  archive.field("temperature", decision_.temperature);
}

Value merge(const Value& options, const Value& changes) {
  Value merged = Value::record();
  for (const Value* source : {&options, &changes}) {
    for (const std::string& key : source->keys()) {
      const Value* change = changes.find(key);
      const Value& value = change != nullptr ? *change : options[key];
      // A null for what is no option stays, to be refused by name.
      const auto named = [&](const Option* option) { return key == option->name; };
      if (value.is(Kind::null) && std::ranges::any_of(kDriveOptions, named)) continue;
      merged.set(key.c_str(), value);
    }
  }
  return merged;
}

}  // namespace fogwalk::control

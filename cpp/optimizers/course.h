#pragma once

#include <optional>

#include "optimizers/probes.h"

namespace fogwalk {

/// The best pair evaluated. Its value is NaN, and its point the start, until a value is finite.
struct Best {
  Vector point;
  double value = kNaN;
};

/// The course of a search: one run of a method after another, with probes between them.
///
/// When a run ends, a restart follows if any is left. After the last, probes confirm the best
/// point. If they find a better one, a new run starts there. The way down may also be one that no
/// axis shows: along a kink, or along a valley too narrow for the method. Where either is possible,
/// a fresh run must end at the same point.
///
/// A scale that was guessed from the size of `x0` can be so wide that a run never sees the dip in
/// which `x0` lies. The signs are a first run that does worse than `x0` did, and an end on level
/// ground or in some other dip. Probes around `x0` then interrupt the run. If they find a dip, a
/// run that fits into it starts there.
class Course {
 public:
  /// The arguments outlive the course.
  Course(const Options& options, const MethodRow& row, const Space& space, const Best& best);

  Method& method() const { return *method_; }
  Index population_size() const { return population_size_; }
  double restarts() const { return restarts_; }
  bool is_probing() const { return probes_.has_value(); }

  /// Each takes a generation, and gives a reason once the whole search has ended.
  StopReason tell_method(const Batch& batch, double least, double greatest) {
    method_->tell(batch);
    if (ended_) return StopReason::none;
    const StopReason reason = watcher_.observe(batch, least, greatest, *method_);
    if (reason != StopReason::none) return end_run(reason, batch);
    if (guess_ == Guess::untested && runs_ == 1 && watcher_.falls_short_of(best_.value))
      test_guess();
    return reason;
  }
  StopReason tell_probes(const Vector& values);
  void ask_probes(Matrix& points);

  /// From now on the method just goes on.
  void end();
  /// Watches the method again.
  void resume() { ended_ = false; }

  void fields(Archive& archive);

 private:
  /// What has become of a scale that was guessed from the size of `x0`.
  enum class Guess { untested, being_probed, settled };

  void begin_run(Vector start, Vector scale);
  void create_method();
  StopReason end_run(StopReason reason, const Batch& last);
  void restart();
  Vector scattered(const Vector& centre, const Vector& scale);

  StopReason confirm(StopReason reason, const Batch& last);
  void test_guess();
  void begin_probes(const Vector& centre, const Vector& scale);
  bool agrees_with_claim(const Batch& last) const;
  double size_at_claim(Index i) const;
  StopReason judge_ending(const Probes& probes);
  void ask_second_opinion(const Probes& probes);

  const Options& options_;
  const MethodRow& row_;
  const Space& space_;
  const Best& best_;
  const Tolerances tolerances_;
  Random random_;

  /// Each variable's scale, which grows when the search shows that it was guessed too small.
  Vector scale_;
  Guess guess_;
  bool ended_ = false;

  // The run under way.
  double runs_ = 0;
  Vector run_start_, run_scale_;
  Index population_size_;
  std::unique_ptr<Method> method_;
  StopWatcher watcher_;

  // Restarts. BIPOP spends as much on small runs as on the doubling ones.
  const Index first_population_size_;
  double restarts_ = 0;
  bool in_small_run_ = false;
  double small_runs_credit_ = 0;

  // Confirmation.
  std::optional<Probes> probes_;
  /// The pair that the run under way has to reach again, and the stop that would then follow.
  Best claim_;
  StopReason verdict_ = StopReason::none;
  double disagreements_ = 0;
};

}  // namespace fogwalk

#pragma once

#include <memory>
#include <vector>

#include "core/archive.h"
#include "core/options.h"
#include "core/random.h"
#include "sampling/cloud.h"

namespace fogwalk {

/// Where a run begins. A method sees only the free variables, in the user's units.
struct Setup {
  /// Both outlive the method.
  const Options& options;
  Random& random;

  Vector start;
  /// The spread of each variable at the start, above 0.
  Vector scale;
  /// The bounds, which are infinite unless the method `keeps_bounds`.
  Vector lower, upper;
  /// A finite box to fill with first samples: the bounds, or a few `scale`s around `start`.
  Vector region_lower, region_upper;
  /// The vertices that the user gave, in the first run only.
  Matrix simplex;
  Index population_size = 0;

  Index dimension() const { return start.size(); }
};

/// One generation, in the order in which the points were asked.
struct Batch {
  Matrix points;
  /// NaN has become +Infinity. A value may be −Infinity.
  Vector values;
  /// The columns whose points the user told in place of the asked ones.
  std::vector<Index> foreign;
};

/// A method's state in the shapes that figures draw. What a method lacks stays empty.
struct Picture {
  /// The centre of the search.
  Vector mean;
  /// The Gaussian cloud: σ, and C or only its diagonal.
  double sigma = kNaN;
  Matrix covariance;
  Vector variances;
  /// The best vertex first.
  Matrix simplex;
  /// The points that a population keeps between generations.
  Matrix members;
  /// The weight of each point of the last batch. Above 0 means that it was selected.
  Vector weights;
  /// Whatever else the method adds to `optimizer.state`.
  Value extras = Value::record();
};

/// Above this many variables, a method that keeps no matrix does not spell its covariance out.
inline constexpr Index kLargestSpelledOut = 100;

/// Fills in the mean and σ, and with `full` the covariance.
void describe_cloud(const Cloud& cloud, Picture& picture, bool full);

/// Shortens a told step that no normal sample could have taken, as in Hansen, "Injecting External
/// Solutions Into CMA-ES" (2011).
void shorten_implausible(double* normal, Index size);

/// One way to choose points. `Search` adds the budget, bounds, stops and restarts.
///
/// A method's numbers must stay finite for ever, whatever values it is told.
class Method {
 public:
  virtual ~Method() = default;

  /// Writes the next points, resizing `points` as needed. A batch that the budget cuts short is
  /// never told, and `ask` is then called again.
  virtual void ask(Matrix& points) = 0;
  virtual void tell(const Batch& batch) = 0;

  /// How far the next points will lie from the centre, for each variable. `spread` has its size.
  virtual void measure(Vector& spread) const = 0;

  /// False in the middle of an iteration that takes several batches. Stops wait for its end.
  virtual bool settled() const { return true; }

  /// The range of the values that the method keeps. If this is not NaN, `toleranceF` tests it in
  /// place of the recent values, and `toleranceX` must then hold as well.
  virtual double value_range() const { return kNaN; }

  /// Whether the last batch gained something that the best value need not show, such as a better
  /// member or less noise. It is asked straight after `tell`.
  virtual bool has_gained() const { return false; }

  /// Widens a Gaussian cloud, for a method that wraps this one.
  virtual void scale_sigma(double /*factor*/) {}

  /// Whether it can follow a smooth valley however narrow, in any direction. If not, it may come
  /// to rest on the floor of one, and `Search` asks a fresh run for a second opinion.
  virtual bool follows_any_valley() const { return false; }

  /// `full` is false when only `mean` and `sigma` are wanted.
  virtual void describe(Picture& picture, bool full) const = 0;

  virtual void fields(Archive& archive) = 0;
};

/// What a method promises. `Search` and the shared tests both follow it.
enum Trait : unsigned {
  /// It narrows onto a point. Without this, only the budget and the target end a run.
  kConverges = 1U << 0,
  /// It takes the bounds itself. For the others `Search` folds all of space into the box.
  kKeepsBounds = 1U << 1,
  /// It learns from told points that it did not ask.
  kTakesForeignPoints = 1U << 2,
  /// It can be told any number of points at a time.
  kTakesAnyCount = 1U << 3,
  /// Only the order of the values matters to it.
  kRankInvariant = 1U << 4,
  /// A rotated problem is no harder for it.
  kRotationInvariant = 1U << 5,
  /// It learns the shape of a narrow valley.
  kLearnsShape = 1U << 6,
};

/// A method's row in the table of methods.cpp.
struct MethodRow {
  const char* name;
  const char* title;
  unsigned traits;
  /// The options that it reads, beside those of every search.
  OptionTable options;
  /// With default options it gets within this share of the first spread of a small bowl's bottom.
  double accuracy;
  Index max_dimension;
  /// The defaults, for a number of free variables.
  Index (*population_size)(Index dimension);
  double (*budget)(Index dimension);
  std::unique_ptr<Method> (*create)(const Setup& setup);

  bool has(Trait trait) const { return (traits & trait) != 0; }
};

template <class Concrete>
std::unique_ptr<Method> create_method(const Setup& setup) {
  return std::make_unique<Concrete>(setup);
}

/// A budget in which a method that converges at a steady rate ends by itself.
double generous_budget(Index dimension);

// Options that several methods share.

inline constexpr Option kPopulationSize{.name = "populationSize",
                                        .type = Option::integer,
                                        .range = {.min = 1, .max = kMaxNumbers},
                                        .automatic = "one that suits the method",
                                        .help = "The number of points in a generation, λ."};

inline constexpr Option kCovariance{.name = "covariance",
                                    .type = Option::choice,
                                    .shape = "full|diagonal|none|limited",
                                    .automatic = "full, or diagonal for CEM",
                                    .help =
                                        "What the cloud learns: any shape, a width for each "
                                        "variable, only its size, or a few long axes."};
enum class Covariance { full, diagonal, none, limited };

/// The most variables for a method that keeps a matrix, and for one that keeps vectors.
inline constexpr Index kMaxFullDimension = 2000;
inline constexpr Index kMaxDimension = 100000;

/// Reads `covariance`, and refuses a full one that would be too large.
Covariance read_covariance(const Setup& setup, Covariance fallback);

/// Refuses a population that the method cannot work with.
void require_population(const Setup& setup, Index least);

}  // namespace fogwalk

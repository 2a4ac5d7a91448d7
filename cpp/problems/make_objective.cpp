#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/random.h"
#include "problems/builtins.h"
#include "problems/formula.h"
#include "problems/formula/tokens.h"
#include "problems/objective.h"
#include "problems/rotation.h"

namespace fogwalk {
namespace {

constexpr Option kName{.name = "name", .type = Option::text, .help = "A built-in's name."};
constexpr Option kFormula{
    .name = "formula", .type = Option::text, .help = "A formula, in place of a name."};
constexpr Option kDimension{.name = "dimension",
                            .type = Option::integer,
                            .range = {.min = 1, .max = kMaxObjectiveDimension},
                            .automatic = "the length of x0, else 2",
                            .help = "The number of variables, for a built-in of any size."};
constexpr Option kCondition{
    .name = "condition",
    .type = Option::number,
    .range = {.min = 1, .max = 1e30},
    .automatic = "1e6 for the ellipsoid, else 1",
    .help = "Squeezes the axes, so that the last curves this many times as much as the first."};
constexpr Option kShift{.name = "shift",
                        .type = Option::numbers,
                        .range = kModerate,
                        .fallback = 0,
                        .help = "Moves the function. Its usual start and domain stay."};
constexpr Option kNoise{.name = "noise",
                        .type = Option::number,
                        .range = kNonNegative,
                        .fallback = 0,
                        .help = "The standard deviation of normal noise added to each value."};
constexpr Option kTransform{
    .name = "transform",
    .type = Option::choice,
    .shape = "none|log1p|sqrt|cube|affine",
    .help = "Changes the values but not their order: ln(1 + f), √f, f³ or 1000f + 7."};
constexpr Option kObjectiveSeed{.name = "seed",
                                .type = Option::integer,
                                .range = kSeed.range,
                                .fallback = 1,
                                .help = "Picks the random rotation and the noise."};
constexpr const Option* kOptions[] = {&kName,  &kFormula, &kDimension, &kCondition,    &kRotation,
                                      &kShift, &kNoise,   &kTransform, &kObjectiveSeed};

enum class Transform { none, log1p, sqrt, cube, affine };

/// The logarithm and the root are mirrored below zero, so that every value keeps its rank.
double transformed(Transform transform, double value) {
  switch (transform) {
    case Transform::log1p:
      return std::copysign(std::log1p(std::abs(value)), value);
    case Transform::sqrt:
      return std::copysign(std::sqrt(std::abs(value)), value);
    case Transform::cube:
      return value * value * value;
    default:
      return 1000 * value + 7;
  }
}

const Builtin& builtin_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Builtin& builtin : builtins()) {
    if (name == builtin.name) return builtin;
    names.emplace_back(builtin.name);
  }
  fail({"objective ", Value(name).show(), " is not a built-in",
        did_you_mean(name, names, "built-ins")});
}

/// Words alone, such as "rosenbrok" or "six-hump-camel", are no formula that has a minimum.
bool is_name(std::string_view text) {
  using formula::is_letter;
  const std::string_view first_word = text.substr(0, text.find(' '));
  return text.size() > 3 && is_letter(text[1]) && is_letter(text[2]) &&
         formula::find_function(first_word) == nullptr && std::ranges::all_of(text, [](char c) {
           return is_letter(c) || formula::is_any(c, "-_ ");
         });
}

/// A built-in or a formula g, as x ↦ transform(g(c + D R (x − shift − c))) + noise. The centre c is
/// g's first minimum, or the origin, and D is the diagonal matrix that `condition` sets.
class Problem final : public Objective {
 public:
  Problem(const Options& options, Index hint)
      : options_(options),
        builtin_(options.has(kName) ? &builtin_named(options.find(kName)->text()) : nullptr),
        formula_(builtin_ != nullptr ? nullptr
                                     : std::make_unique<Formula>(options.find(kFormula)->text())),
        size_(read_dimension(options, hint)),
        seed_(static_cast<uint32_t>(options.number(kObjectiveSeed))),
        rotation_(options.find(kRotation), size_, seed_),
        centre_(builtin_ != nullptr ? spread_out(builtin_->minima[0]) : filled(0)),
        origin_(options.numbers(kShift, size_, 0)),
        squeeze_(size_),
        noise_(options.number(kNoise)),
        transform_(options.choice<Transform>(kTransform)),
        random_(seed_) {
    const double condition =
        options.number(kCondition, builtin_ != nullptr ? builtin_->condition : 1);
    moved_ = condition != 1 || options.has(kShift) || !rotation_.is_identity();
    for (Index i = 0; i < size_; ++i) {
      origin_[i] += centre_[i];
      squeeze_[i] = i == 0 ? 1 : std::pow(condition, 0.5 * i / (size_ - 1));
    }
  }

  Index dimension() const override { return size_; }

  void evaluate(const double* points, Index count, double* values) override {
    evaluate_exact(points, count, values);
    for (Index j = 0; noise_ > 0 && j < count; ++j) values[j] += noise_ * random_.normal();
  }

  void evaluate_exact(const double* points, Index count, double* values) override {
    if (moved_) points = to_own_axes(points, count);
    if (formula_) {
      formula_->evaluate_points(points, count, values);
    } else {
      for (Index j = 0; j < count; ++j) values[j] = builtin_->value(points + j * size_, size_);
    }
    if (transform_ == Transform::none) return;
    for (Index j = 0; j < count; ++j) values[j] = transformed(transform_, values[j]);
  }

  std::unique_ptr<Objective> for_run(uint32_t seed) const override {
    auto copy = std::make_unique<Problem>(options_, size_);
    // A search draws from the low streams of the same seed.
    copy->random_ = Random(seed, seed_ ^ 0x6e6f6973);
    return copy;
  }

  Vector start() const override {
    if (formula_) return filled(0);
    Vector point = spread_out(builtin_->start);
    for (Index i = 1; i < size_; i += 2) point[i] = builtin_->start[1];
    return point;
  }
  Vector lower() const override {
    return formula_ ? filled(-kInfinity) : spread_out(builtin_->lower);
  }
  Vector upper() const override {
    return formula_ ? filled(kInfinity) : spread_out(builtin_->upper);
  }

  Matrix minima() const override {
    if (formula_) return {};
    Matrix points(size_, builtin_->minima.size());
    for (Index j = 0; j < points.cols(); ++j) {
      const Vector own = spread_out(builtin_->minima[j]);
      for (Index i = 0; i < size_; ++i) points(i, j) = (own[i] - centre_[i]) / squeeze_[i];
    }
    rotation_.undo(points);
    for (Index i = 0; i < points.size(); ++i) points(i) += origin_[i % size_];
    return points;
  }

  std::vector<std::string> variables() const override {
    return formula_ ? formula_->variables() : Objective::variables();
  }

 private:
  Index read_dimension(const Options& options, Index hint) const {
    const Index least = builtin_ != nullptr ? builtin_->min_dimension : 0;
    const Index natural = formula_ ? std::ssize(formula_->variables()) : 2;
    if (natural == 0) {
      fail({"formula ", options.find(kFormula)->show(), " has no variable; it needs one"});
    }
    const Index size = options.integer(kDimension, least > 0 && hint > 0 ? hint : natural);
    if (least > 0 ? size < least : size != natural) {
      fail({"dimension is ", size, "; ", formula_ ? "the formula" : builtin_->name, " has ",
            least > 0 ? "at least " : "", least > 0 ? least : natural, " variables"});
    }
    check(kDimension, size);
    return size;
  }

  Vector filled(double value) const { return Vector::Constant(size_, value); }

  Vector spread_out(const Builtin::Pair& pair) const {
    Vector point = filled(pair[0]);
    if (size_ == 2) point[1] = pair[1];
    return point;
  }

  const double* to_own_axes(const double* points, Index count) {
    own_.resize(size_, count);
    double* own = own_.data();
    for (Index j = 0; j < count; ++j) {
      for (Index i = 0; i < size_; ++i) *own++ = *points++ - origin_.data()[i];
    }
    if (!rotation_.is_identity()) rotation_.apply(own_);
    own = own_.data();
    for (Index j = 0; j < count; ++j) {
      for (Index i = 0; i < size_; ++i, ++own) *own = centre_.data()[i] + squeeze_.data()[i] * *own;
    }
    return own_.data();
  }

  Options options_;
  const Builtin* builtin_;
  std::unique_ptr<Formula> formula_;
  Index size_;
  uint32_t seed_;
  Rotation rotation_;
  /// The centre in g's own variables, and in the caller's.
  Vector centre_, origin_;
  Vector squeeze_;
  bool moved_ = false;
  double noise_;
  Transform transform_;
  Random random_;
  Matrix own_;
};

}  // namespace

OptionTable objective_options() { return kOptions; }

std::unique_ptr<Objective> make_objective(const Value& description, Index dimension) {
  Value record = description;
  if (description.is(Value::Kind::text)) {
    record = Value::record();
    record.set(is_name(description.text()) ? kName.name : kFormula.name, description);
  }
  if (record.is(Value::Kind::record)) {
    const Options options(std::move(record), kOptions);
    if (options.has(kName) != options.has(kFormula)) {
      return std::make_unique<Problem>(options, dimension);
    }
  }
  fail({"objective is ", description.show(),
        "; it must be a formula, a built-in's name, or an object with one of name and formula"});
}

}  // namespace fogwalk

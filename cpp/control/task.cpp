#include "control/task.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "control/options.h"
#include "core/algebra.h"
#include "core/error.h"

namespace fogwalk::control {
namespace {

using Kind = Value::Kind;

constexpr double kDemoGoal[] = {4.6, 0};
constexpr double kGoalRadius = 0.3;
constexpr double kCollisionCost = 100;
constexpr size_t kMaxObstacles = 1000;

constexpr Option kBuiltIn{
    .name = "model", .type = Option::choice, .shape = "point-mass|car|pendulum", .help = ""};

constexpr Option kX{.name = "x", .type = Option::number, .range = kModerate, .help = ""};
constexpr Option kY{.name = "y", .type = Option::number, .range = kModerate, .help = ""};
constexpr Option kRadius{
    .name = "radius", .type = Option::number, .range = kNonNegative, .help = ""};
constexpr const Option* kDiscOptions[] = {&kX, &kY, &kRadius};

std::vector<Disc> read_obstacles(const Value& given) {
  const bool empty = given.is(Kind::numbers) && given.numbers().empty();
  if ((!given.is(Kind::list) && !empty) || given.items().size() > kMaxObstacles) {
    fail({"obstacles is ", given.show(), "; it must be a list of at most ", kMaxObstacles,
          " discs, such as [{ x: 2, y: 0, radius: 0.5 }]"});
  }
  std::vector<Disc> discs(given.items().size());
  for (size_t i = 0; i < discs.size(); ++i) {
    const std::string prefix = join({"obstacles[", i, "]."});
    const Options disc(given.items()[i], kDiscOptions, prefix);
    for (const Option* field : kDiscOptions) {
      if (!disc.has(*field)) fail({prefix, field->name, " is missing"});
    }
    discs[i] = {disc.number(kX), disc.number(kY), disc.number(kRadius) * disc.number(kRadius)};
  }
  return discs;
}

}  // namespace

Task::Task(const Options& options) {
  const Value* model = options.find(kModel);
  if (model == nullptr || !model->is(Kind::record)) {
    if (model != nullptr) check(kBuiltIn, *model);
    const std::string_view name = model != nullptr ? std::string_view(model->text()) : "";
    built_in_ = name == "car"        ? BuiltIn::car
                : name == "pendulum" ? BuiltIn::pendulum
                                     : BuiltIn::point_mass;
    model_ = built_in_model(*built_in_);
  } else {
    model_ = formula_model(*model);
  }
  dt_ = options.number(kTimeStep, model_->time_step);
  read_ranges(options);
  read_scene(options);
  if (terms().empty()) {
    fail({R"(model.costs is missing; give a goal, or formulas such as { distance: "(x - 1)^2" })"});
  }
}

void Task::read_ranges(const Options& options) {
  const auto read = [&](const Option& option) {
    return options.numbers(option, control_size(), kInfinity, "controls");
  };
  Vector limit = read(kLimit);
  if (built_in_ && !options.has(kLimit)) copy(limit.data(), model_->limit, control_size());
  upper_ = options.has(kUpper) ? read(kUpper) : limit;
  scale_by(limit.data(), -1, control_size());
  lower_ = options.has(kLower) ? read(kLower) : limit;
  for (Index j = 0; j < control_size(); ++j) {
    if (half_range(j) >= 0) continue;
    fail({"the control ", model_->control_names[j], " has lower ", lower_[j], " and upper ",
          upper_[j], "; there must be a number between them"});
  }
}

void Task::read_scene(const Options& options) {
  const Value* goal = options.find(kGoal);
  const Value* obstacles = options.find(kObstacles);
  const bool has_demo = built_in_ && built_in_ != BuiltIn::pendulum;
  if (!has_demo && goal == nullptr && obstacles == nullptr) return;

  x_ = position_of(model_->state_names, "x");
  y_ = position_of(model_->state_names, "y");
  if (x_ < 0 || y_ < 0) {
    fail({goal != nullptr ? "goal" : "obstacles",
          " needs a model with the state variables x and y"});
  }
  if (goal != nullptr || has_demo) {
    goal_ =
        goal != nullptr ? options.numbers(kGoal, 2, 0, "coordinates") : Value::numbers(kDemoGoal);
    scene_.goal_x = goal_.numbers()[0];
    scene_.goal_y = goal_.numbers()[1];
    scene_.pull = dt_;
  }
  if (obstacles != nullptr) {
    obstacles_ = *obstacles;
  } else if (has_demo) {
    obstacles_.push(Value::record().set("x", 2.3).set("y", 0.0).set("radius", 0.5));
  }
  scene_.discs = read_obstacles(obstacles_);
  scene_.penalty = kCollisionCost * dt_;
  for (const char* term : {"goal", "obstacles"}) model_->term_names.emplace_back(term);
}

double Task::clamp(Index control, double value) const {
  return std::clamp(value, lower_[control], upper_[control]);
}

Batch Task::begin(const Vector& start, Index lanes, Matrix& state, Matrix& costs) const {
  state.resize(lanes, start.size());
  for (Index i = 0; i < start.size(); ++i) std::fill_n(&state(0, i), lanes, start[i]);
  costs.setZero(lanes, std::ssize(terms()));
  return {lanes, state.data(), nullptr, costs.data()};
}

void Task::step(const Batch& batch) const {
  model_->step(batch, dt_);
  if (!has_scene()) return;
  const Index n = batch.lanes;
  add_scene_costs(scene_, batch.state + x_ * n, batch.state + y_ * n,
                  batch.costs + (std::ssize(terms()) - 2) * n, n);
}

bool Task::at_goal(const Vector& state) const {
  if (!has_goal()) return false;
  if (built_in_ == BuiltIn::pendulum) return std::cos(state[0]) < -std::cos(kGoalRadius);
  const double dx = state[x_] - scene_.goal_x;
  const double dy = state[y_] - scene_.goal_y;
  return dx * dx + dy * dy < kGoalRadius * kGoalRadius;
}

void Task::push(Vector& state, double x, double y) const {
  const auto along = [&](double angle) { return x * std::cos(angle) + y * std::sin(angle); };
  if (built_in_ == BuiltIn::pendulum) {
    state[1] += along(state[0]);
  } else if (built_in_ == BuiltIn::car) {
    // Its wheels do not slip, so the sideways part makes it swerve.
    state[3] += along(state[2]);
    state[2] += along(state[2] + std::numbers::pi / 2) / std::max(std::abs(state[3]), 4.0);
  } else {
    const Index vx = position_of(model_->state_names, "vx");
    const Index vy = position_of(model_->state_names, "vy");
    if (vx >= 0) state[vx] += x;
    if (vy >= 0) state[vy] += y;
  }
}

Value Task::describe() const {
  Value task = Value::record();
  task.set("state", Value::texts(model_->state_names))
      .set("controls", Value::texts(model_->control_names));
  task.set("dt", dt_).set("lower", lower_).set("upper", upper_);
  task.set("goal", goal_).set("obstacles", obstacles_);
  task.set("goalRadius", kGoalRadius);
  return task;
}

Vector read_vector(const char* field, const Value& given, const std::vector<std::string>& names) {
  bool valid = given.numbers().size() == names.size();
  for (const double number : given.numbers()) valid = valid && std::isfinite(number);
  if (!valid) {
    fail({field, " is ", given.show(), "; it must be a list of ", names.size(),
          " finite numbers: ", Value::texts(names).show()});
  }
  return given.vector();
}

Index position_of(const std::vector<std::string>& names, std::string_view name) {
  for (Index i = 0; i < std::ssize(names); ++i) {
    if (names[i] == name) return i;
  }
  return -1;
}

}  // namespace fogwalk::control

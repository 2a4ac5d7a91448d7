#include "control/drive.h"

#include "control/options.h"
#include "control/trace.h"
#include "core/algebra.h"
#include "core/archive.h"
#include "core/error.h"

namespace fogwalk::control {

Drive::Drive(const Value& options) : Drive(Options(options, kDriveOptions)) {}

Drive::Drive(const Options& options)
    : controller_(merge(options.given(),
                        Value::record().set(kStart.name, Value()).set(kSteps.name, Value()))),
      length_(options.integer(kSteps)),
      state_(options.numbers(kStart, controller_.task().state_size(), 0, "state variables")),
      unpushed_(state_) {
  // With room for the terms of a scene that an update may add.
  costs_.setZero(std::ssize(controller_.task().terms()) + 2);
}

void Drive::step() {
  const Task& task = controller_.task();
  const Decision& decision = controller_.decide(state_);
  const Vector costs = take_step(task, state_, decision.action);
  unpushed_ = state_;
  ++totals_.steps;
  add_scaled(costs_.data(), 1, costs.data(), costs.size());
  for (const double cost : costs) totals_.cost += cost;
  totals_.effective_samples +=
      (decision.effective_samples - totals_.effective_samples) / totals_.steps;
  totals_.collisions += static_cast<Index>(task.collided(costs));
  totals_.arrived = totals_.arrived || at_goal();
}

Value Drive::summary() const {
  Value summary = controller_.decision();
  summary.set("steps", totals_.steps).set("state", state_).set("cost", totals_.cost);
  summary.set("costs", name_costs(controller_.task(), costs_));
  summary.set("meanEffectiveSamples", totals_.effective_samples);
  summary.set("collisions", totals_.collisions).set("arrived", totals_.arrived);
  summary.set("atGoal", at_goal());
  return summary;
}

Value Drive::describe() const { return controller_.describe().set("steps", length_); }

void Drive::update(const Value& changes) {
  if (changes.find(kModel.name) != nullptr) fail({"model cannot change during a run"});
  controller_.update(changes);
}

void Drive::push(const Value& velocity) {
  const std::vector<double>& numbers = velocity.numbers();
  if (numbers.size() != 2) fail({"a push must be [x, y]"});
  state_ = unpushed_;
  controller_.task().push(state_, numbers[0], numbers[1]);
}

Value Drive::save() {
  Archive archive;
  fields(archive);
  return archive.take();
}

void Drive::restore(const Value& saved) {
  Archive archive(saved);
  fields(archive);
}

void Drive::fields(Archive& archive) {
  archive.part("controller", controller_);
  archive.field("state", state_);
  archive.field("unpushed", unpushed_);
  archive.field("costs", costs_, kAnyNumber);
  archive.count("steps", totals_.steps);
  archive.field("cost", totals_.cost, kAnyNumber);
  archive.field("effectiveSamples", totals_.effective_samples);
  archive.count("collisions", totals_.collisions);
  archive.field("arrived", totals_.arrived);
}

}  // namespace fogwalk::control

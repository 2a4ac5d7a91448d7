#include "control/task.h"
#include "core/algebra.h"
#include "core/error.h"
#include "problems/formula.h"

namespace fogwalk::control {
namespace {

using Kind = Value::Kind;

constexpr size_t kMaxEntries = 100;
constexpr const char* kNames = "a list of 1 to 100 names";

constexpr Option kState{.name = "state", .type = Option::data, .shape = kNames, .help = ""};
constexpr Option kControls{.name = "controls", .type = Option::data, .shape = kNames, .help = ""};
constexpr Option kDynamics{
    .name = "dynamics",
    .type = Option::data,
    .shape =
        R"(a formula in quotes for the rate of each state variable, such as { x: "v", v: "a" })",
    .help = ""};
constexpr Option kCosts{.name = "costs",
                        .type = Option::data,
                        .shape = R"(up to 100 named formulas, such as { distance: "(x - 1)^2" })",
                        .help = ""};
constexpr const Option* kFields[] = {&kState, &kControls, &kDynamics, &kCosts};

[[noreturn]] void refuse(const Option& field, const Value* given) {
  fail({"model.", field.name, " is ", given != nullptr ? given->show() : "missing", "; it must be ",
        field.shape});
}

/// The field, which must be a list or record of texts.
const Value& texts(const Options& model, const Option& field, bool list, bool record) {
  const Value* given = model.find(field);
  bool valid =
      given != nullptr && given->items().size() <= kMaxEntries &&
      (given->is(Kind::list) ? list && !given->items().empty() : record && given->is(Kind::record));
  for (size_t i = 0; valid && i < given->items().size(); ++i) {
    valid = !given->items()[i].text().empty() && given->items()[i].is(Kind::text);
  }
  if (!valid) refuse(field, given);
  return *given;
}

class FormulaModel final : public Model {
 public:
  explicit FormulaModel(const Options& model) {
    read_names(model, kState, state_names);
    read_names(model, kControls, control_names);

    const Value& dynamics = texts(model, kDynamics, true, true);
    if (dynamics.items().size() != state_names.size()) refuse(kDynamics, &dynamics);
    for (size_t i = 0; i < state_names.size(); ++i) {
      const std::string& name = state_names[i];
      const Value* rate = dynamics.is(Kind::list) ? &dynamics.items()[i] : dynamics.find(name);
      if (rate == nullptr) refuse(kDynamics, &dynamics);
      compile(*rate, kDynamics, name);
      phases_.push_back(position_of(state_names, rate->text()) >= 0 ? 1 : 0);
    }

    // A goal may be the only cost.
    if (!model.has(kCosts)) return;
    const Value& costs = texts(model, kCosts, false, true);
    for (size_t i = 0; i < costs.keys().size(); ++i) {
      term_names.push_back(costs.keys()[i]);
      compile(costs.items()[i], kCosts, costs.keys()[i]);
      phases_.push_back(2);
    }
  }

  void step(const Batch& batch, double dt) override {
    const Index n = batch.lanes;
    const Index size = std::ssize(state_names);
    const double* columns[2 * kMaxEntries];
    for (Index i = 0; i < std::ssize(variables_); ++i) {
      columns[i] = i < size ? batch.state + i * n : batch.controls + (i - size) * n;
    }
    reshape(rates_, n, std::ssize(formulas_));
    for (Index phase = 0; phase < 3; ++phase) {
      // All rates of a phase see the same state, so what one variable loses another gains.
      for (Index i = 0; i < rates_.cols(); ++i) {
        if (phases_[i] == phase) formulas_[i]->evaluate(columns, n, &rates_(0, i));
      }
      for (Index i = 0; i < rates_.cols(); ++i) {
        double* sums = i < size ? batch.state + i * n : batch.costs + (i - size) * n;
        if (phases_[i] == phase) add_scaled(sums, dt, &rates_(0, i), n);
      }
    }
  }

 private:
  void read_names(const Options& model, const Option& field, std::vector<std::string>& names) {
    for (const Value& name : texts(model, field, true, false).items()) {
      if (position_of(variables_, name.text()) >= 0) {
        fail({"model.", field.name, " repeats ", name.show(), "; each name must be used once"});
      }
      names.push_back(name.text());
      variables_.push_back(name.text());
    }
  }

  void compile(const Value& formula, const Option& field, const std::string& name) {
    formulas_.push_back(std::make_unique<Formula>(formula.text(), variables_,
                                                  join({"model.", field.name, ".", name})));
  }

  /// The state variables, then the controls.
  std::vector<std::string> variables_;
  /// The rates of change, then the costs.
  std::vector<std::unique_ptr<Formula>> formulas_;
  /// When each is summed: most rates, then those of positions, then the costs. A position's rate is
  /// a velocity's name, and taking the new velocity keeps a swing from gaining energy.
  std::vector<Index> phases_;
  Matrix rates_;
};

}  // namespace

std::unique_ptr<Model> formula_model(const Value& description) {
  return std::make_unique<FormulaModel>(Options(description, kFields, "model."));
}

}  // namespace fogwalk::control

#include "optimizers/search_options.h"

#include <algorithm>

#include "core/error.h"
#include "optimizers/methods.h"

namespace fogwalk {
namespace {

constexpr Option kSignal{.name = "signal",
                         .type = Option::data,
                         .shape = "AbortSignal",
                         .help = "Aborting it ends the run, which resolves with the best so far."};
constexpr Option kOnGeneration{.name = "onGeneration",
                               .type = Option::data,
                               .shape = "(progress: Progress) => unknown",
                               .help = "Called after each generation."};
constexpr Option kConcurrency{.name = "concurrency",
                              .type = Option::integer,
                              .range = {.min = 1, .infinite = true},
                              .fallback = 1,
                              .help = "How many calls of an async objective may be in flight."};
constexpr const Option* kMinimizeOptions[] = {&kSignal, &kOnGeneration, &kConcurrency};

const Option& method_option() {
  static const std::string names = [] {
    std::string text;
    for (const MethodRow* row : methods()) text += join({text.empty() ? "" : "|", row->name});
    return text;
  }();
  static const Option option{
      .name = "method", .type = Option::choice, .shape = names.c_str(), .help = "How to search."};
  return option;
}

bool lists(OptionTable table, const Option* option) {
  return std::ranges::find(table, option) != table.end();
}

/// Names from SciPy, pycma and fmin that no spelling check would lead to ours.
void refuse_foreign_names(const Value& given) {
  constexpr const char* kBudget = "maxEvaluations, which counts calls of the objective";
  constexpr const char* kAdvice[][2] = {
      {"bounds", "lower and upper, as in { lower: [0, 1], upper: [2, 5] }"},
      {"popsize", "populationSize"},
      {"lambda", "populationSize"},
      {"maxfev", kBudget},
      {"maxfevals", kBudget},
      {"maxiter", kBudget},
      {"maxIterations", kBudget},
      {"maxGenerations", kBudget},
      {"tol", "toleranceX or toleranceF"},
      {"maximize", "the negative of the objective"},
      {"constraints", "a penalty in the objective, or return Infinity"},
      {"dimension", "the length of x0, or a built-in as { name, dimension }"},
      {"tolx", "toleranceX"},
      {"xatol", "toleranceX"},
      {"tolfun", "toleranceF"},
      {"fatol", "toleranceF"},
      {"callback", "onGeneration"}};
  for (const auto& [name, advice] : kAdvice) {
    if (given.find(name) != nullptr) fail({"\"", name, "\" is not an option; use ", advice});
  }
}

void refuse_ignored(const Options& options) {
  for (const Option* option : kMinimizeOptions) {
    if (options.has(*option)) fail({option->name, " is an option of minimize only"});
  }
  const MethodRow& method = chosen_method(options);
  for (const MethodRow* other : methods()) {
    for (const Option* option : other->options) {
      if (options.has(*option) && !lists(method.options, option)) {
        fail({option->name, " is not an option of method \"", method.name, "\"; \"", other->name,
              "\" is one that takes it"});
      }
    }
  }
  if (options.has(kRestartStrategy) && !lists(method.options, &kPopulationSize)) {
    fail({"restartStrategy sets the population's size, and method \"", method.name, "\" has none"});
  }
}

/// Every option, with those of `minimize` last.
OptionTable all_options() {
  static const std::vector<const Option*> table = [] {
    std::vector<const Option*> all{
        &kX0,      &kSigma,          &method_option(), &kLower,      &kUpper,
        &kSeed,    &kMaxEvaluations, &kTarget,         &kToleranceX, &kToleranceF,
        &kConfirm, &kRestarts,       &kRestartStrategy};
    for (const MethodRow* method : methods()) {
      for (const Option* option : method->options) {
        if (!lists(all, option)) all.push_back(option);
      }
    }
    for (const Option* option : kMinimizeOptions) all.push_back(option);
    return all;
  }();
  return table;
}

}  // namespace

OptionTable minimize_option_table() { return kMinimizeOptions; }

OptionTable search_option_table() {
  return all_options().first(all_options().size() - std::size(kMinimizeOptions));
}

Index given_dimension(const Value& given) {
  for (const Option* option : {&kX0, &kSimplex, &kLower, &kUpper, &kSigma}) {
    const Value* list = given.find(option->name);
    if (list != nullptr && !list->items().empty()) list = list->items().data();
    if (list != nullptr && !list->numbers().empty()) return std::ssize(list->numbers());
  }
  return 0;
}

Options read_search_options(const Value& given) {
  refuse_foreign_names(given);
  Options options(given, all_options());
  refuse_ignored(options);
  return options;
}

const MethodRow& chosen_method(const Options& options) {
  return *methods()[options.choice<size_t>(method_option())];
}

}  // namespace fogwalk

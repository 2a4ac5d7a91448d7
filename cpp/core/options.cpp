#include "core/options.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace fogwalk {
namespace {

using Kind = Value::Kind;

std::vector<std::string_view> choices(const Option& option) {
  std::vector<std::string_view> names;
  for (std::string_view rest = option.shape; !rest.empty();) {
    names.push_back(rest.substr(0, rest.find('|')));
    rest.remove_prefix(std::min(rest.size(), names.back().size() + 1));
  }
  return names;
}

int position(const Option& option, std::string_view name) {
  const auto names = choices(option);
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? -1 : static_cast<int>(found - names.begin());
}

bool within(const Option& option, double number) {
  return option.range.contains(number) &&
         (option.type != Option::integer || number == std::floor(number));
}

/// The range in words. The outer limit of magnitude is named only to a value that passes it.
std::string limits(const Range& range, double value) {
  const double horizon = std::abs(value) > kMaxMagnitude ? kInfinity : kMaxMagnitude;
  const bool has_min = range.min > -horizon;
  const bool has_max = range.max < horizon;
  if (has_min && has_max) {
    return range.above_min ? join({" above ", range.min, " and at most ", range.max})
                           : join({" from ", range.min, " to ", range.max});
  }
  if (has_min) return join({range.above_min ? " above " : " of at least ", range.min});
  return has_max ? join({" of at most ", range.max}) : "";
}

std::string number_rule(const Option& option, double value) {
  const std::string range = limits(option.range, value);
  if (option.type == Option::integer) return join({"an integer", range});
  return join({range.empty() && !option.range.infinite ? "a finite number" : "a number", range});
}

std::string rule(const Option& option, double value = 0) {
  switch (option.type) {
    case Option::flag:
      return "true or false";
    case Option::choice: {
      std::string text;
      for (const std::string_view name : choices(option)) {
        text += join({text.empty() ? "one of \"" : ", \"", name, "\""});
      }
      return text;
    }
    case Option::text:
      return "text";
    case Option::numbers:
      return join({number_rule(option, value), ", or a list of them"});
    case Option::vector:
      return "a list of numbers, such as [0, 1]";
    case Option::matrix:
      return "a list of lists of numbers, all of one length";
    case Option::data:
      return option.shape;
    default:
      return number_rule(option, value);
  }
}

bool is_vector(const Value& value) { return value.is(Kind::numbers) && !value.numbers().empty(); }

bool has_form(const Option& option, const Value& value) {
  switch (option.type) {
    case Option::flag:
      return value.is(Kind::flag);
    case Option::choice:
      return value.is(Kind::text) && position(option, value.text()) >= 0;
    case Option::text:
      return value.is(Kind::text);
    case Option::vector:
      return is_vector(value);
    case Option::matrix:
      return value.is(Kind::list) && !value.items().empty() &&
             std::ranges::all_of(value.items(), [&](const Value& row) {
               return is_vector(row) && row.numbers().size() == value.items()[0].numbers().size();
             });
    case Option::data:
      return !value.is(Kind::null);
    default:
      return (value.is(Kind::number) && within(option, value.number())) ||
             (option.type == Option::numbers && is_vector(value));
  }
}

void check_entries(const Option& option, const Value& list, const std::string& name) {
  for (size_t i = 0; i < list.items().size(); ++i) {
    check_entries(option, list.items()[i], join({name, "[", i, "]"}));
  }
  for (size_t i = 0; i < list.numbers().size(); ++i) {
    const double number = list.numbers()[i];
    if (!within(option, number)) {
      fail({name, "[", i, "] is ", number, "; it must be ", number_rule(option, number)});
    }
  }
}

}  // namespace

bool Range::contains(double number) const {
  return (above_min ? number > min : number >= min) && number <= max &&
         (infinite || std::isfinite(number));
}

Value describe(OptionTable table) {
  constexpr const char* kTypeNames[] = {"flag",    "integer", "number", "choice", "text",
                                        "numbers", "vector",  "matrix", "data"};
  Value rows = Value::list();
  for (const Option* option : table) {
    Value row = Value::record();
    row.set("name", option->name).set("type", kTypeNames[option->type]);
    row.set("help", option->help).set("rule", rule(*option));
    if (option->range.min > -kMaxMagnitude) row.set("min", option->range.min);
    if (option->range.max < kMaxMagnitude) row.set("max", option->range.max);
    if (option->type == Option::data) row.set("shape", option->shape);
    if (option->type == Option::choice) {
      Value names = Value::list();
      for (const std::string_view name : choices(*option)) names.push(name);
      if (option->automatic == nullptr) row.set("default", names.items()[0]);
      row.set("choices", names);
    }
    if (option->automatic != nullptr) row.set("automatic", option->automatic);
    if (!std::isnan(option->fallback)) {
      row.set("default",
              option->type == Option::flag ? Value(option->fallback != 0) : option->fallback);
    }
    rows.push(std::move(row));
  }
  return rows;
}

void check(const Option& option, const Value& value, std::string_view prefix) {
  if (!has_form(option, value)) {
    const bool misspelt = option.type == Option::choice && value.is(Kind::text);
    fail({prefix, option.name, " is ", value.show(), "; it must be ", rule(option, value.number()),
          misspelt ? did_you_mean(value.text(), choices(option)) : ""});
  }
  if (option.type != Option::data) check_entries(option, value, join({prefix, option.name}));
}

Options::Options(Value given, OptionTable table, std::string_view prefix)
    : given_(std::move(given)) {
  if (!given_.is(Kind::record)) {
    fail({prefix.empty() ? "options" : prefix.substr(0, prefix.size() - 1), " is ", given_.show(),
          "; it must be an object, such as { ", table[0]->name, ": … }"});
  }
  for (size_t i = 0; i < given_.keys().size(); ++i) {
    const std::string& key = given_.keys()[i];
    const auto known = std::ranges::find_if(table, [&](auto* row) { return key == row->name; });
    if (known == table.end()) {
      std::vector<std::string_view> names;
      for (const Option* option : table) names.emplace_back(option->name);
      fail({Value(join({prefix, key})).show(), " is not an option",
            did_you_mean(key, names, "options")});
    }
    check(**known, given_.items()[i], prefix);
  }
}

const Value* Options::find(const Option& option) const { return given_.find(option.name); }

bool Options::flag(const Option& option) const { return number(option) != 0; }
bool Options::flag(const Option& option, bool fallback) const {
  return number(option, fallback) != 0;
}

double Options::number(const Option& option) const { return number(option, option.fallback); }
double Options::number(const Option& option, double fallback) const {
  const Value* value = find(option);
  return value == nullptr ? fallback : value->number();
}

Index Options::integer(const Option& option) const { return static_cast<Index>(number(option)); }
Index Options::integer(const Option& option, Index fallback) const {
  return static_cast<Index>(number(option, static_cast<double>(fallback)));
}

int Options::choice_index(const Option& option, int fallback) const {
  const Value* value = find(option);
  return value == nullptr ? fallback : position(option, value->text());
}

Vector Options::numbers(const Option& option, Index count, double fallback,
                        const char* things) const {
  const Value* value = find(option);
  if (value == nullptr || value->is(Kind::number)) {
    return Vector::Constant(count, number(option, fallback));
  }
  if (std::ssize(value->numbers()) != count) {
    fail({option.name, " is ", value->show(), ", of length ", value->numbers().size(),
          "; it must have one number for each of the ", count, " ", things});
  }
  return value->vector();
}

}  // namespace fogwalk

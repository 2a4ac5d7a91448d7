#include "problems/objective.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "problems/builtins.h"

namespace fogwalk {

std::vector<std::string> Objective::variables() const {
  std::vector<std::string> names(dimension());
  for (Index i = 0; i < dimension(); ++i) {
    names[i] = dimension() <= 2 ? join({i == 0 ? "x" : "y"}) : join({"x", i + 1});
  }
  return names;
}

Matrix Objective::hessian(const Vector& point) {
  constexpr Index kMaxDimension = 200;
  const Index size = dimension();
  if (size > kMaxDimension) {
    fail({"dimension is ", size, "; a Hessian needs at most ", kMaxDimension, " variables"});
  }
  // About the fourth root of the precision, which balances rounding against truncation.
  const auto step = [&](Index i) { return 0x1p-14 * std::max(1.0, std::abs(point[i])); };
  Matrix result(size, size);
  for (Index j = 0; j < size; ++j) {
    for (Index i = 0; i <= j; ++i) {
      double sum = 0;
      for (int corner = 0; corner < 4; ++corner) {
        const double along_i = corner < 2 ? 1 : -1;
        const double along_j = corner % 2 == 0 ? 1 : -1;
        Vector probe = point;
        probe[i] += along_i * step(i);
        probe[j] += along_j * step(j);
        double value = 0;
        evaluate_exact(probe.data(), 1, &value);
        sum += along_i * along_j * value;
      }
      result(i, j) = result(j, i) = sum / (4 * step(i) * step(j));
    }
  }
  return result;
}

Value describe(Objective& objective) {
  const Matrix minima = objective.minima();
  Value lowest;
  if (minima.cols() > 0) {
    double value = 0;
    objective.evaluate_exact(minima.data(), 1, &value);
    lowest = value;
  }
  Value facts = Value::record();
  facts.set("variables", Value::texts(objective.variables())).set("start", objective.start());
  facts.set("lower", objective.lower()).set("upper", objective.upper());
  facts.set("minima", Value::columns(minima)).set("minimum", lowest);
  return facts;
}

Value describe_builtins() {
  Value rows = Value::list();
  for (const Builtin& builtin : builtins()) {
    Value row = describe(*make_objective(builtin.name));
    row.set("name", builtin.name).set("title", builtin.title);
    rows.push(row.set("anyDimension", builtin.min_dimension > 0));
  }
  return rows;
}

}  // namespace fogwalk

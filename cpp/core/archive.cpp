#include "core/archive.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"

namespace fogwalk {
namespace {

using Kind = Value::Kind;

bool fits(double number, const Range& range) {
  return range.contains(number) || (range.infinite && std::isnan(number));
}

}  // namespace

Archive::Archive() : target_(Value::record()) {}
Archive::Archive(const Value& saved, std::string path) : source_(&saved), path_(std::move(path)) {}

void Archive::require(bool consistent, const char* name) const {
  if (restoring() && !consistent) fail({path_, name, " does not fit the rest"});
}

const Value& Archive::read(const char* name) const {
  const Value* field = source_->find(name);
  if (field == nullptr) fail({path_, name, " is missing"});
  return *field;
}

void Archive::read_numbers(const char* name, const Value& list, std::span<double> out,
                           const Range& range) const {
  const std::vector<double>& numbers = list.numbers();
  require(numbers.size() == out.size() && list.items().empty(), name);
  for (size_t i = 0; i < out.size(); ++i) {
    require(fits(numbers[i], range), name);
    out[i] = numbers[i];
  }
}

void Archive::field(const char* name, double& number, const Range& range) {
  if (!restoring()) {
    target_.set(name, number);
    return;
  }
  const Value& saved = read(name);
  if (!saved.is(Kind::number) || !fits(saved.number(), range)) {
    check({.name = name, .type = Option::number, .range = range, .help = ""}, saved, path_);
  }
  number = saved.number();
}

void Archive::field(const char* name, bool& flag) {
  if (!restoring()) {
    target_.set(name, flag);
    return;
  }
  require(read(name).is(Kind::flag), name);
  flag = read(name).flag();
}

void Archive::field(const char* name, Vector& numbers, const Range& range) {
  if (!restoring()) {
    target_.set(name, numbers);
    return;
  }
  read_numbers(name, read(name), {numbers.data(), static_cast<size_t>(numbers.size())}, range);
}

void Archive::field(const char* name, Matrix& numbers, const Range& range) {
  if (!restoring()) {
    target_.set(name, Value::columns(numbers));
    return;
  }
  const std::vector<Value>& columns = read(name).items();
  require(std::ssize(columns) == numbers.cols(), name);
  const auto rows = static_cast<size_t>(numbers.rows());
  for (size_t j = 0; j < columns.size(); ++j) {
    read_numbers(name, columns[j], {numbers.data() + j * rows, rows}, range);
  }
}

void Archive::words(const char* name, std::span<uint32_t> words) {
  Vector numbers(words.size());
  std::ranges::copy(words, numbers.data());
  field(name, numbers, {.min = 0, .max = UINT32_MAX});
  for (size_t i = 0; i < words.size(); ++i) words[i] = static_cast<uint32_t>(numbers[i]);
}

void Archive::columns(const char* name, Matrix& points, Index max, const Range& range) {
  if (restoring()) {
    const std::vector<Value>& saved = read(name).items();
    require(std::ssize(saved) <= max, name);
    // Checked before the memory is taken, so that a short text cannot ask for much.
    for (const Value& column : saved) require(std::ssize(column.numbers()) == points.rows(), name);
    points.resize(points.rows(), std::ssize(saved));
  }
  field(name, points, range);
}

void Archive::entries(const char* name, Vector& numbers, Index max, const Range& range) {
  if (restoring()) {
    const auto count = std::ssize(read(name).numbers());
    require(count <= max, name);
    numbers.resize(count);
  }
  field(name, numbers, range);
}

void Archive::indices(const char* name, std::vector<Index>& indices, Index size) {
  Vector numbers(indices.size());
  std::ranges::copy(indices, numbers.data());
  entries(name, numbers, size, {.min = 0, .max = size - 1.0});
  indices.resize(numbers.size());
  for (Index i = 0; i < numbers.size(); ++i) indices[i] = static_cast<Index>(numbers[i]);
}

void Archive::order(const char* name, std::vector<Index>& indices, Index size) {
  this->indices(name, indices, size);
  if (indices.empty()) return;
  std::vector<Index> seen(size);
  for (const Index index : indices) seen[index] = 1;
  require(std::ranges::count(seen, 1) == size, name);
}

int64_t Archive::whole(const char* name, int64_t value, double max) {
  auto number = static_cast<double>(value);
  field(name, number, {.min = 0, .max = max});
  require(number == std::floor(number), name);
  return static_cast<int64_t>(number);
}

void Archive::nest(const char* name, void* member, void (*fields)(void*, Archive&)) {
  Archive inner = restoring() ? Archive(read(name), join({path_, name, "."})) : Archive();
  fields(member, inner);
  if (!restoring()) target_.set(name, inner.take());
}

}  // namespace fogwalk

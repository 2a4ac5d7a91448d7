#include "core/error.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <vector>

namespace fogwalk {

/// A finite number as text. The WebAssembly module replaces it, to do without printf.
std::string digits(double number);

namespace {

std::string spell(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "Infinity" : "-Infinity";
  return number == 0 && std::signbit(number) ? "-0" : digits(number);
}

/// Lower case without separators, so that `population_size` is `populationSize`.
std::string letters(std::string_view name) {
  std::string result;
  for (const unsigned char letter : name) {
    if (letter != '_' && letter != '-' && letter != ' ') {
      result += static_cast<char>(std::tolower(letter));
    }
  }
  return result;
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (size_t i = 0; i < a.size(); ++i) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t replaced = diagonal + (a[i] == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min(replaced, std::min(row[j], row[j + 1]) + 1);
    }
  }
  return row.back();
}

std::string_view nearest_name(std::string_view typed, std::span<const std::string_view> names) {
  constexpr size_t kLongestName = 40;
  const std::string wanted = letters(typed.substr(0, kLongestName));
  std::string_view nearest;
  size_t least = wanted.size() / 3 + 2;
  for (const std::string_view name : names) {
    const std::string known = letters(name);
    size_t distance = edit_distance(wanted, known);
    // An abbreviation, such as `maxEvalz`, is compared with the name's beginning.
    if (wanted.size() >= 4) {
      distance = std::min(distance, 1 + edit_distance(wanted, known.substr(0, wanted.size())));
    }
    if (distance < least && distance < wanted.size()) {
      least = distance;
      nearest = name;
    }
  }
  return nearest;
}

}  // namespace

[[gnu::noinline]] Piece::Piece(const std::string& words) : Piece(std::string_view(words)) {}

[[gnu::weak]] std::string digits(double number) {
  char text[32];
  const bool whole = number == std::floor(number) && std::abs(number) < 1e16;
  std::snprintf(text, sizeof text, whole ? "%.0f" : "%.15g", number);
  return text;
}

std::string join(std::initializer_list<Piece> pieces) {
  std::string text;
  for (const Piece& piece : pieces) {
    if (piece.size == Piece::kNumber) {
      text += spell(piece.number);
    } else {
      text.append(piece.text, piece.size < 0 ? std::strlen(piece.text) : piece.size);
    }
  }
  return text;
}

void fail(std::initializer_list<Piece> pieces) { throw Error(join(pieces)); }

std::string did_you_mean(std::string_view typed, std::span<const std::string_view> names,
                         const char* called) {
  constexpr size_t kLongestList = 600;
  const std::string_view nearest = nearest_name(typed, names);
  if (!nearest.empty()) return join({"; did you mean \"", nearest, "\"?"});
  if (called == nullptr || names.empty()) return "";
  std::string list = join({"; the ", called, " are ", names[0]});
  for (const std::string_view name : names.subspan(1)) {
    if (list.size() > kLongestList) return join({list, ", …"});
    list += join({", ", name});
  }
  return list;
}

}  // namespace fogwalk

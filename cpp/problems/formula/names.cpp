#include "problems/formula/names.h"

#include <algorithm>
#include <numbers>

#include "core/value.h"
#include "problems/formula/decimal.h"

namespace fogwalk::formula {
namespace {

constexpr size_t kMaxVariables = 2000;
constexpr const char* kAskForHead = "name the variables first, as in f(x, y) = …";

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = is_letter(c) ? static_cast<char>(c | 0x20) : c;
  return result;
}

/// A key without its last digits.
std::string_view stem(std::string_view key) {
  while (!key.empty() && is_digit(key.back())) key.remove_suffix(1);
  return key;
}

double index_of(std::string_view key) { return decimal(key.substr(stem(key).size())); }

/// Natural order: a, b, x2, x10.
bool precedes(std::string_view a, std::string_view b) {
  if (stem(a) == stem(b)) return a.size() == b.size() ? a < b : a.size() < b.size();
  const int order = lower_case(stem(a)).compare(lower_case(stem(b)));
  return order == 0 ? a < b : order < 0;
}

int position(const Tokens& names, std::string_view key) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (names[i].key == key) return static_cast<int>(i);
  }
  return -1;
}

bool has(const Tokens& names, std::string_view key) { return position(names, key) >= 0; }

/// The constant of a word, or 0. A capital E is one only as `Math.E`.
double constant_of(const Token& word) {
  if (word.key == "e" || (word.key == "E" && word.reserved)) return std::numbers::e;
  return is_among(word.key, " pi Pi PI ") ? std::numbers::pi : 0;
}

/// The best reading of the rest of a word as a product.
struct Split {
  /// A piece that is only likely, such as an x that stands nowhere alone, and one that is a guess.
  static constexpr int kLikely = 1;
  static constexpr int kGuess = 100000;

  int doubt = 2 * kGuess;
  size_t first_length = 0;
};

class Resolver {
 public:
  Resolver(const Tokens& tokens, const Source& source) : tokens_(tokens), source_(source) {}

  Tokens variables;
  Tokens resolved;

  void run(const Tokens& declared, bool expand) {
    inferring_ = declared.empty() && expand;
    const Tokens symbols = expand ? symbols_used() : Tokens();
    for (const Token& name : inferring_ ? symbols : declared) {
      declare(name, declared, symbols);
    }
    factors_ = inferring_ ? &symbols : &variables;
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].kind != Token::kWord) {
        resolved.push_back(tokens_[i]);
      } else if (inferring_ && tokens_[i].key == "e" && !tokens_[i].reserved &&
                 tokens_[i + 1].kind != '^' && has(symbols, "d")) {
        source_.refuse(tokens_[i].at,
                       "beside d this could be a variable; list the variables, as in f(d, e) =");
      } else {
        resolve(tokens_[i], tokens_[i + 1]);
      }
    }
    for (Token& token : resolved) {
      if (token.kind == Token::kVariable) token.number = position(variables, token.key);
    }
  }

 private:
  [[noreturn]] void refuse_count(const Token& name) const {
    source_.refuse(name.at, {"the formula passes the limit of ", kMaxVariables, " variables"});
  }

  void add(Tokens& names, const Token& name) const {
    if (has(names, name.key)) return;
    if (names.size() == kMaxVariables) refuse_count(name);
    names.push_back(name);
    for (size_t i = names.size() - 1; i > 0 && precedes(name.key, names[i - 1].key); --i) {
      std::swap(names[i], names[i - 1]);
    }
  }

  /// The symbols that stand alone. An array counts from 0, whichever entries are used.
  Tokens symbols_used() const {
    Tokens symbols;
    for (const Token& word : tokens_) {
      if (word.kind != Token::kWord || constant_of(word) != 0) continue;
      const bool indexed = word.text.ends_with(']');
      if (!indexed && !is_symbol(word.key)) continue;
      add(symbols, word);
      if (indexed && index_of(word.key) >= kMaxVariables) refuse_count(word);
      const int index = indexed ? static_cast<int>(index_of(word.key)) : 0;
      for (int i = index - 1; i >= 0; --i) {
        const std::string_view key = source_.keep({stem(word.key), i});
        if (has(symbols, key)) break;
        add(symbols,
            {.at = word.at, .text = source_.keep({stem(word.key), "[", i, "]"}), .key = key});
      }
    }
    return symbols;
  }

  void declare(const Token& name, const Tokens& declared, const Tokens& symbols) {
    if (has(variables, name.key)) source_.refuse(name.at, {name.text, " is declared twice"});
    const size_t before = variables.size();
    if (!has(symbols, name.key)) {
      for (const Token& entry : symbols) {
        if (stem(entry.key) == name.key && !has(declared, entry.key)) variables.push_back(entry);
      }
    }
    if (variables.size() == before) variables.push_back(name);
  }

  /// Pushes a word whose meaning is certain.
  bool push_known(Token word, const Token& next) {
    word.function = find_function(lower_case(word.key));
    word.number = constant_of(word);
    if (has(variables, word.key) && (word.function == nullptr || next.kind != '(')) {
      word.kind = Token::kVariable;
    } else if (word.function != nullptr || word.number != 0) {
      word.kind = word.function != nullptr ? Token::kFunction : Token::kConstant;
    } else {
      return false;
    }
    resolved.push_back(word);
    return true;
  }

  void resolve(const Token& word, const Token& next) {
    if (inferring_) refuse_lookalikes(word, next);
    if (push_known(word, next)) return;
    const bool called = is_any(next.kind, "({");
    const std::vector<Split> splits = split(word.key, called);
    if (!word.reserved && splits[0].doubt == 0) {
      for (size_t at = 0; at < word.key.size(); at += splits[at].first_length) {
        Token piece = word;
        piece.text = piece.key = word.key.substr(at, splits[at].first_length);
        if (at > 0) piece.gap = 0;
        push_known(piece, next);
      }
      return;
    }
    if (word.reserved || called || !inferring_ ||
        is_among(lower_case(word.key), " inf infinity nan true false ")) {
      refuse_unknown(word, word.reserved || called);
    }
    if (splits[0].doubt < 2 * Split::kGuess) {
      source_.refuse(word.at, {word.text, " could be one name or several; write x*y or sin(x), or ",
                               kAskForHead});
    }
    add(variables, word);
    push_known(word, next);
  }

  /// Refuses a symbol that is as likely to be a function, or a power that lost its superscript.
  void refuse_lookalikes(const Token& word, const Token& next) const {
    if (!is_symbol(word.key) || constant_of(word) != 0) return;
    if (word.key == "E" && next.kind == '^') source_.refuse(word.at, "the constant is a small e");
    const std::string_view letter = stem(word.key);
    if (word.text == word.key && letter != word.key && index_of(word.key) >= 2 &&
        has(variables, letter) && !has(variables, join({letter, "1"}))) {
      source_.refuse(word.at, {word.text, " could be a power; write ", letter, "^",
                               index_of(word.key), ", or ", kAskForHead});
    }
    if (next.kind != '(' ||
        !is_among(letter, " f g h F G H J gamma beta zeta psi phi delta sigma ")) {
      return;
    }
    for (size_t i = 0; i < tokens_.size(); ++i) {
      if (tokens_[i].key == word.key && tokens_[i + 1].kind != '(') return;
    }
    source_.refuse(word.at, {word.text, " is no known function; for a product write *"});
  }

  [[noreturn]] void refuse_unknown(const Token& word, bool as_function) const {
    std::vector<std::string_view> names;
    for (const Token& variable : variables) names.emplace_back(variable.text);
    if (as_function) {
      for (const Function& function : functions()) names.emplace_back(function.name);
    }
    source_.refuse(word.at, {Value(word.text).show(), " is no known ",
                             as_function ? "function or name" : "variable",
                             did_you_mean(word.text, names, as_function ? nullptr : "variables")});
  }

  /// The best reading from each letter on. Two equally good ones add a doubt.
  std::vector<Split> split(std::string_view key, bool called) const {
    std::vector<Split> splits(key.size() + 1);
    splits.back().doubt = 0;
    for (size_t at = key.size(); at-- > 0;) {
      const std::string_view rest = key.substr(at);
      Split& best = splits[at];
      const auto consider = [&](std::string_view name, int doubt) {
        if (!rest.starts_with(name) || !is_letter(rest[0])) return;
        size_t length = name.size();
        for (; length < rest.size() && is_digit(rest[length]); ++length) doubt |= Split::kLikely;
        doubt += splits[at + length].doubt;
        if (doubt == 0 && best.doubt == 0 && length != best.first_length) doubt = best.doubt = 1;
        if (doubt < best.doubt) best = {doubt, length};
      };
      consider(rest.substr(0, 1), is_any(rest[0], "xyz") ? Split::kLikely : Split::kGuess);
      // `ex` is more often e^x with its superscript lost.
      consider("e", at == 0 ? Split::kLikely : 0);
      consider("pi", 0);
      consider("ln", rest.size() == 2 ? 0 : Split::kLikely);
      // `cost` is more often a name than cos t, so a function must end the word.
      for (const Function& function : functions()) {
        // Only a function of one argument can do without brackets, so `Tmax` is a name.
        if (function.form != Function::unary && !called) continue;
        consider(function.name, rest == function.name ? 0 : Split::kLikely);
      }
      for (const Token& factor : *factors_) consider(factor.key, 0);
    }
    return splits;
  }

  const Tokens& tokens_;
  const Source& source_;
  bool inferring_ = false;
  /// The variables that a longer word may be a product of.
  const Tokens* factors_ = nullptr;
};

}  // namespace

bool is_symbol(std::string_view key) {
  const std::string_view letter = stem(key.substr(0, key.find('_')));
  return letter.size() == 1 || is_greek(letter);
}

Tokens resolve_names(Tokens& tokens, const Tokens& declared, bool expand, const Source& source) {
  Resolver resolver(tokens, source);
  resolver.run(declared, expand);
  tokens.swap(resolver.resolved);
  return std::move(resolver.variables);
}

}  // namespace fogwalk::formula

#include "ui/editor/highlighter.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/text.h"
#include "ui/editor/characters.h"

namespace ks::ui::code {
namespace {

constexpr std::string_view keywords =
    "alignas alignof asm break case catch class concept const const_cast consteval constexpr constinit "
    "continue decltype default delete do dynamic_cast else enum explicit extern false final for friend goto "
    "if inline mutable namespace new noexcept nullptr operator override private protected public register "
    "reinterpret_cast requires return sizeof static static_assert static_cast struct switch template this "
    "throw true try typedef typename union using virtual volatile while";
constexpr std::string_view types =
    "auto bool char double float int long short signed unsigned void size_t ptrdiff_t int8_t int16_t int32_t "
    "int64_t uint8_t uint16_t uint32_t uint64_t uintptr_t dim3 half half2 __half __half2";
constexpr std::string_view vector_elements =
    "char uchar short ushort int uint long ulong longlong ulonglong float double";
constexpr std::string_view cuda_words = "threadIdx blockIdx blockDim gridDim warpSize";

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

const std::unordered_map<std::string_view, Syntax>& known_words() {
  static const auto words = [] {
    std::unordered_map<std::string_view, Syntax> all;
    for (const std::string_view word : split(keywords, ' ')) all[word] = Syntax::keyword;
    for (const std::string_view word : split(types, ' ')) all[word] = Syntax::type;
    for (const std::string_view word : split(cuda_words, ' ')) all[word] = Syntax::cuda;
    return all;
  }();
  return words;
}

bool is_vector_type(std::string_view word) {
  static const std::vector<std::string_view> elements = split(vector_elements, ' ');
  return word.back() >= '1' && word.back() <= '4' &&
         std::ranges::find(elements, word.substr(0, word.size() - 1)) != elements.end();
}

bool is_atomic_function(std::string_view word) {
  constexpr std::string_view start = "atomic";
  return word.size() > start.size() && word.starts_with(start) && word[start.size()] >= 'A' &&
         word[start.size()] <= 'Z';
}

Syntax syntax_of_word(std::string_view word, std::span<const std::string_view> cuda_prefixes) {
  if (const auto known = known_words().find(word); known != known_words().end()) return known->second;
  if (is_vector_type(word)) return Syntax::type;
  const auto starts_word = [&](std::string_view prefix) { return word.starts_with(prefix); };
  const bool is_cuda =
      starts_word("__") || is_atomic_function(word) || std::ranges::any_of(cuda_prefixes, starts_word);
  return is_cuda ? Syntax::cuda : Syntax::plain;
}

// Each `_length` function measures the token that the text starts with.

std::size_t word_length(std::string_view text, std::size_t from = 0) {
  while (from < text.size() && is_word_byte(text[from])) ++from;
  return from;
}

// A backslash at the end of a line continues the comment.
std::size_t line_comment_length(std::string_view text) {
  std::size_t end = text.find('\n');
  while (end != std::string_view::npos && text[previous_character(text, end + 1) - 1] == '\\')
    end = text.find('\n', end + 1);
  return std::min(end, text.size());
}

std::size_t block_comment_length(std::string_view text) {
  return std::min(text.find("*/", 2), text.size() - 2) + 2;
}

// One that is not closed ends with its line.
std::size_t quoted_length(std::string_view text, char closing) {
  std::size_t at = 1;
  for (; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == closing) return at + 1;
    if (text[at] == '\\') ++at;
  }
  return std::min(at, text.size());
}

std::size_t number_length(std::string_view text) {
  std::size_t at = 1;
  for (; at < text.size(); ++at) {
    const char c = text[at];
    const bool signs_exponent =
        (c == '+' || c == '-') && std::string_view("eEpP").find(text[at - 1]) != std::string_view::npos;
    const bool separates_digits = c == '\'' && word_length(text, at + 1) > at + 1;
    if (!is_word_byte(c) && c != '.' && !signs_exponent && !separates_digits) break;
  }
  return at;
}

struct Token {
  std::size_t length;
  Syntax syntax;
};

// `before` is the part of the line that is before `text`, without its indentation.
Token first_token(std::string_view before, std::string_view text,
                  std::span<const std::string_view> cuda_prefixes) {
  const char first = text.front();
  if (is_digit(first) || (first == '.' && text.size() > 1 && is_digit(text[1])))
    return {number_length(text), Syntax::number};
  if (const std::size_t length = word_length(text); length > 0)
    return {length, syntax_of_word(text.substr(0, length), cuda_prefixes)};
  if (text.starts_with("//")) {
    const bool directs = before.empty() && text.starts_with("//@");
    return {line_comment_length(text), directs ? Syntax::directive : Syntax::comment};
  }
  if (text.starts_with("/*")) return {block_comment_length(text), Syntax::comment};
  if (first == '"' || first == '\'') return {quoted_length(text, first), Syntax::string};
  if (first == '#' && before.empty())
    return {word_length(text, 1 + indentation(text.substr(1)).size()), Syntax::preprocessor};
  if (first == '<' && before.starts_with("#include")) return {quoted_length(text, '>'), Syntax::string};
  return {1, Syntax::plain};
}

}  // namespace

std::vector<Syntax> highlight(std::string_view text, std::span<const std::string_view> cuda_prefixes) {
  std::vector<Syntax> syntax;
  syntax.reserve(text.size());
  std::size_t code_start = 0;
  for (std::size_t at = 0; at < text.size(); at = syntax.size()) {
    const Token token = first_token(text.substr(code_start, at - code_start), text.substr(at), cuda_prefixes);
    syntax.insert(syntax.end(), token.length, token.syntax);
    if (text[at] == '\n' || (at == code_start && is_blank(text[at]))) code_start = at + 1;
  }
  return syntax;
}

std::optional<std::size_t> matching_bracket(std::string_view text, std::span<const Syntax> syntax,
                                            std::size_t at) {
  constexpr std::string_view brackets = "()[]{}";
  const std::size_t kind = at < text.size() ? brackets.find(text[at]) : std::string_view::npos;
  if (kind == std::string_view::npos || syntax[at] != Syntax::plain) return std::nullopt;
  const bool opens = kind % 2 == 0;
  // Going back from 0 wraps round, which ends the loop too.
  for (int depth = 0; at < text.size(); at = opens ? at + 1 : at - 1) {
    if (syntax[at] != Syntax::plain) continue;
    if (text[at] == brackets[kind]) ++depth;
    if (text[at] == brackets[kind ^ 1] && --depth == 0) return at;
  }
  return std::nullopt;
}

}  // namespace ks::ui::code

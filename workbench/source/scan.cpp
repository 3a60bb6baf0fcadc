#include "workbench/source/scan.h"

#include <algorithm>

namespace ks::workbench {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
constexpr std::string_view blanks = " \t\r\n";

int line_at(std::string_view text, std::size_t place) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, place), '\n'));
}

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// The next place of a whole word.
std::size_t find_word(std::string_view code, std::string_view word, std::size_t from = 0) {
  const auto is_letter = [&](std::size_t place) {
    return place < code.size() && name_letters.find(code[place]) != npos;
  };
  std::size_t place = code.find(word, from);
  while (place != npos && (is_letter(place - 1) || is_letter(place + word.size())))
    place = code.find(word, place + 1);
  return place;
}

std::string_view last_word(std::string_view text) {
  text = without_blanks(text);
  return text.substr(text.find_last_not_of(name_letters) + 1);
}

// The end of the string or character that begins at `start`, which is its closing quote or the end of its
// line.
std::size_t end_of_quote(std::string_view text, std::size_t start) {
  std::size_t end = start + 1;
  while (end < text.size() && text[end] != text[start] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
  return std::min(end, text.size());
}

}  // namespace

std::string only_code(std::string_view text) {
  std::string code(text);
  for (std::size_t place = 0; place < code.size(); ++place) {
    std::size_t first = place;
    std::size_t end = place;
    if (text.substr(place, 2) == "//") {
      end = std::min(text.find('\n', place), text.size());
    } else if (text.substr(place, 2) == "/*") {
      end = std::min(text.find("*/", place + 2), text.size() - 2) + 2;
    } else if (text[place] == '"' ||
               (text[place] == '\'' && (place == 0 || name_letters.find(text[place - 1]) == npos))) {
      end = place = end_of_quote(text, first++);
    }
    for (std::size_t i = first; i < end; ++i) code[i] = code[i] == '\n' ? '\n' : ' ';
    if (end > place) place = end - 1;
  }
  return code;
}

std::size_t closing_bracket(std::string_view text, std::size_t open) {
  int depth = 0;
  for (std::size_t place = open; place < text.size(); ++place) {
    if (std::string_view("([{").find(text[place]) != npos) ++depth;
    if (std::string_view(")]}").find(text[place]) != npos && --depth == 0) return place;
  }
  return npos;
}

std::vector<std::string> split_arguments(std::string_view text) {
  std::vector<std::string> parts;
  if (without_blanks(text).empty()) return parts;
  std::size_t start = 0;
  for (std::size_t place = 0; (place = text.find_first_of(",([{", place)) != npos; ++place) {
    if (text[place] == ',') {
      parts.emplace_back(without_blanks(text.substr(start, place - start)));
      start = place + 1;
    } else {
      place = closing_bracket(text, place);
      if (place == npos) break;
    }
  }
  parts.emplace_back(without_blanks(text.substr(start)));
  return parts;
}

bool is_identifier(std::string_view text) {
  return !text.empty() && text.find_first_not_of(name_letters) == npos && text.front() > '9';
}

std::vector<KernelSignature> kernels_in(std::string_view code) {
  std::vector<KernelSignature> kernels;
  for (std::size_t place = find_word(code, "__global__"); place != npos;
       place = find_word(code, "__global__", place + 1)) {
    std::size_t open = code.find('(', place);
    if (open != npos && last_word(code.substr(0, open)) == "__launch_bounds__")
      open = code.find('(', closing_bracket(code, open));
    const std::size_t close = closing_bracket(code, open);
    if (close == npos) break;
    KernelSignature kernel{std::string(last_word(code.substr(0, open))), line_at(code, place)};
    place = close;
    if (without_blanks(code.substr(close + 1)).starts_with(';')) continue;  // only declared
    for (const std::string& parameter : split_arguments(code.substr(open + 1, close - open - 1))) {
      const std::string_view name =
          last_word(std::string_view(parameter).substr(0, parameter.find_first_of("[=")));
      if (parameter != "void")
        kernel.parameters.push_back({std::string(name), parameter.find_first_of("*[") != npos});
    }
    kernels.push_back(std::move(kernel));
  }
  return kernels;
}

std::optional<int> line_of_host_code(std::string_view code) {
  for (const std::string_view word : {"main", "cudaMalloc", "cudaMemcpy", "cudaDeviceSynchronize"}) {
    for (std::size_t place = find_word(code, word); place != npos; place = find_word(code, word, place + 1)) {
      if (without_blanks(code.substr(place + word.size())).starts_with('(')) return line_at(code, place);
    }
  }
  const std::size_t launch = code.find("<<<");
  return launch == npos ? std::nullopt : std::optional(line_at(code, launch));
}

std::optional<std::string> value_of_constant(std::string_view code, std::string_view name) {
  for (std::size_t place = find_word(code, name); place != npos; place = find_word(code, name, place + 1)) {
    std::string_view rest = code.substr(place + name.size());
    rest = without_blanks(rest.substr(0, rest.find_first_of(";,\n")));
    if (last_word(code.substr(0, place)) == "define") return std::string(rest);
    if (rest.starts_with('=')) return std::string(without_blanks(rest.substr(1)));
  }
  return std::nullopt;
}

std::vector<SharedDeclaration> shared_declarations_in(std::string_view code) {
  std::vector<SharedDeclaration> all;
  for (std::size_t open = code.find('{'); open != npos; open = code.find('{', open + 1)) {
    if (!without_blanks(code.substr(0, open)).ends_with(')')) continue;
    const std::string_view so_far = code.substr(0, closing_bracket(code, open));
    for (std::size_t place = find_word(so_far, "__shared__", open); place != npos;
         place = find_word(so_far, "__shared__", place + 1)) {
      const std::size_t start = so_far.find_last_of(";{}", place) + 1;
      const std::size_t end = so_far.find(';', place);
      const std::string_view statement = so_far.substr(start, end - start);
      // Anything but a plain declaration is passed over.
      if (end == npos || statement.find_first_of("<{\\") != npos || find_word(statement, "extern") != npos ||
          find_word(statement, "define") != npos)
        continue;
      SharedDeclaration& declaration = all.emplace_back(SharedDeclaration{end + 1});
      for (const std::string& part : split_arguments(so_far.substr(place, end - place))) {
        if (const std::string_view name = last_word(std::string_view(part).substr(0, part.find('[')));
            is_identifier(name))
          declaration.names.emplace_back(name);
      }
    }
    open = so_far.size();
  }
  return all;
}

std::vector<Include> includes_in(std::string_view text) {
  const std::string code = only_code(text);
  std::vector<Include> includes;
  for (std::size_t place = find_word(code, "include"); place != npos;
       place = find_word(code, "include", place + 1)) {
    const std::size_t open = code.find_first_not_of(" \t", place + std::string_view("include").size());
    if (open != npos && code[open] == '"' &&
        without_blanks(std::string_view(code).substr(0, place)).ends_with('#'))
      includes.push_back(
          {std::string(text.substr(open + 1, end_of_quote(text, open) - open - 1)), line_at(code, place)});
  }
  return includes;
}

}  // namespace ks::workbench

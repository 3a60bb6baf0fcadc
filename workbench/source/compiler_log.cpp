#include "workbench/source/compiler_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "workbench/source/probe.h"
#include "workbench/source/scan.h"

namespace ks::workbench {
namespace {

constexpr std::size_t max_diagnostics = 50;

std::string reworded(std::string_view message) {
  const auto has = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
  const std::size_t quote = message.find('"');
  const std::string_view quoted = quote == std::string_view::npos
                                      ? ""
                                      : message.substr(quote + 1, message.find('"', quote + 1) - quote - 1);
  if (has("open source file"))
    return fmt::format(
        "{} cannot be included; a kernel may include <stdint.h>, <math.h>, <stdio.h>, <cuda_runtime.h>, and "
        "headers in its own folder",
        quoted);
  if (has("host functions are not allowed"))
    return "this function would run on the host; put __device__ before it";
  if (has("host variables are not allowed"))
    return "this variable would live on the host; put __device__, __constant__ or constexpr before it";
  constexpr std::array old_warp_functions{"__shfl",   "__shfl_up", "__shfl_down", "__shfl_xor",
                                          "__ballot", "__any",     "__all"};
  if (has("is undefined") && std::ranges::count(old_warp_functions, quoted) > 0)
    return fmt::format("GPUs since 2017 have no {0}(...); write {0}_sync(0xffffffff, ...)", quoted);
  if (has("which instance of function template"))
    return fmt::format(
        "{0} is a template; give its arguments in a line such as //@ launch {0}<16><<<GRID, "
        "BLOCK>>>(ARGUMENTS)",
        quoted);
  if (has("ks_bind"))
    return "the arguments do not fit the kernel's parameters, in number or in type; a template needs its "
           "<arguments> too";
  if (message.starts_with("static assertion failed with") && has("pointer")) return std::string(quoted);
  return std::string(message);
}

// Reads "name(12): warning #177-D: words".
std::optional<Diagnostic> diagnostic_in(std::string_view line, const KernelFile& file) {
  const std::size_t close = line.find("): ");
  const std::size_t open = line.rfind('(', close);
  if (close == std::string_view::npos || open == std::string_view::npos || line.starts_with(' '))
    return std::nullopt;
  const std::size_t colon = line.find(": ", close + 2);
  const std::string_view severity = line.substr(close, colon - close);
  const bool is_error = severity.find("error") != std::string_view::npos;
  if (colon == std::string_view::npos || (!is_error && severity.find("warning") == std::string_view::npos))
    return std::nullopt;
  Diagnostic diagnostic{parse_integer(line.substr(open + 1, close - open - 1)).value_or(0), 0,
                        reworded(line.substr(colon + 2)), is_error};
  const std::string name(line.substr(0, open));
  if (name == main_file) return diagnostic;
  if (file.headers.contains(name))
    diagnostic.message = fmt::format("in {}, line {}: {}", name, diagnostic.line, diagnostic.message);
  const std::vector<Include> includes = includes_in(file.text);
  const auto include = std::ranges::find(includes, name, &Include::name);
  diagnostic.line = include == includes.end() ? 0 : include->line;
  return diagnostic;
}

}  // namespace

std::vector<Diagnostic> diagnostics_in(std::string_view log, const KernelFile& file) {
  const std::string_view text =
      std::string_view(file.text).substr(0, file.text.find_last_not_of(" \t\r\n") + 1);
  const int last_line = 1 + static_cast<int>(std::ranges::count(text, '\n'));
  std::vector<Diagnostic> all;
  constexpr std::string_view at_the_end = "At end of source: error: ";
  bool is_in_file = false;
  for (const std::string_view line : split(log, '\n')) {
    if (line.starts_with(at_the_end) && all.size() < max_diagnostics) {
      all.push_back(
          {last_line, 0, fmt::format("{} before the end of the file", line.substr(at_the_end.size()))});
      is_in_file = false;
    } else if (std::optional<Diagnostic> diagnostic = diagnostic_in(line, file)) {
      if (all.size() == max_diagnostics) break;
      is_in_file = line.starts_with(main_file) && diagnostic->line <= last_line;
      diagnostic->line =
          std::clamp(diagnostic->line, 0, 1 + static_cast<int>(std::ranges::count(file.text, '\n')));
      all.push_back(std::move(*diagnostic));
    } else if (is_in_file && trim(line) == "^") {
      all.back().column =
          std::max(static_cast<int>(line.find('^')) - 1, 0);  // the source is echoed after two spaces
    } else if (const std::size_t at = line.rfind("at line "); !all.empty() && all.back().line == 0 &&
                                                              at != std::string_view::npos &&
                                                              line.starts_with("   ")) {
      // An error in a template of the prelude belongs to the line that has used it.
      const std::string_view rest = line.substr(at + std::string_view("at line ").size());
      if (rest.find(main_file) != std::string_view::npos)
        all.back().line = parse_integer(rest.substr(0, rest.find(' '))).value_or(0);
    }
  }
  return all;
}

}  // namespace ks::workbench

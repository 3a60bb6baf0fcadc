#pragma once

#include <string>
#include <vector>

#include "core/base/error.h"

namespace ks::workbench {

// What the compiler, or the reader of the //@ lines, says about a place in the source.
struct Diagnostic {
  int line = 0;    // from 1; 0 for the file as a whole
  int column = 0;  // from 1; 0 for the whole line
  std::string message{};
  bool is_error = true;

  bool operator==(const Diagnostic&) const = default;
};

// The compiler, or the helper program that runs it, is not installed.
class NoCompiler : public Error {
 public:
  using Error::Error;
};

// The source cannot be compiled or launched. The message is that of the first error.
class SourceError : public Error {
 public:
  explicit SourceError(std::vector<Diagnostic> all) : Error(first_error(all)), diagnostics(std::move(all)) {}
  SourceError(int line, std::string message) : SourceError({{line, 0, std::move(message)}}) {}

  std::vector<Diagnostic> diagnostics;

 private:
  static std::string first_error(const std::vector<Diagnostic>& all) {
    for (const Diagnostic& each : all) {
      if (each.is_error)
        return (each.line > 0 ? "line " + std::to_string(each.line) + ": " : "") + each.message;
    }
    return "it does not compile";
  }
};

}  // namespace ks::workbench

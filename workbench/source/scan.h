#pragma once

#include <optional>
#include <string>
#include <vector>

// What can be told from a kernel's text without compiling it.
namespace ks::workbench {

// The text with blanks in place of its comments and the insides of its strings, so that places stay as they
// are.
std::string only_code(std::string_view text);

// The parts between commas that lie outside all brackets, trimmed. An empty text has none.
std::vector<std::string> split_arguments(std::string_view text);
// The place of the bracket that closes the one at `open`, or npos.
std::size_t closing_bracket(std::string_view text, std::size_t open);
bool is_identifier(std::string_view text);

struct KernelSignature {
  struct Parameter {
    std::string name;
    bool is_pointer;
  };

  std::string name;
  int line;
  std::vector<Parameter> parameters{};
};

// The functions below take the result of `only_code`.
std::vector<KernelSignature> kernels_in(std::string_view code);
// The line of a main(), a launch or a call of the CUDA runtime, if there is one.
std::optional<int> line_of_host_code(std::string_view code);
// The text after "#define NAME" or "NAME =", up to the end of the line or the statement.
std::optional<std::string> value_of_constant(std::string_view code, std::string_view name);

// A statement in a function that declares __shared__ variables of a fixed size.
struct SharedDeclaration {
  std::size_t end;  // the place after its semicolon
  std::vector<std::string> names{};
};

std::vector<SharedDeclaration> shared_declarations_in(std::string_view code);

struct Include {
  std::string name;
  int line;
};

// The files that are included with quotes.
std::vector<Include> includes_in(std::string_view text);

}  // namespace ks::workbench

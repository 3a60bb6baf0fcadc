#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workbench/model/array_info.h"

// PTX as it is written, with its source lines.
namespace ks::workbench {

// PTX's b types count as unsigned.
enum class Type : std::uint8_t { none, pred, u8, u16, u32, u64, s8, s16, s32, s64, f32, f64 };

constexpr int bits_of(Type type) {
  using enum Type;
  if (type == u8 || type == s8) return 8;
  if (type == u16 || type == s16) return 16;
  return type == u64 || type == s64 || type == f64 ? 64 : 32;
}
constexpr bool is_signed(Type type) {
  return type >= Type::s8 && type <= Type::s64;
}
constexpr bool is_real(Type type) {
  return type >= Type::f32;
}
// From a name without its dot. Type::none for any other word.
Type type_named(std::string_view name);

struct Operand {
  enum class Kind : std::uint8_t { name, whole, f32, f64, address, list };

  Kind kind = Kind::name;
  std::string name{};            // of a register, a variable, a label, or an address's base
  std::uint64_t number = 0;      // the value's bits, or what is added to the name
  bool negated = false;          // a predicate
  std::vector<Operand> parts{};  // of {a, b}, (a, b) or a|b
};

struct Statement {
  std::string opcode;  // with its modifiers, such as "ld.global.u8"
  std::optional<Operand> guard{};
  std::vector<Operand> operands{};
  int line = 0;  // in the kernel's own file; 0 within a function from elsewhere
};

struct Variable {
  // An initial value that is another variable's address.
  struct Pointer {
    std::uint32_t place;
    std::string target;
    std::uint64_t addend;
  };

  std::string symbol{};
  ArrayInfo info{};
  std::uint32_t alignment = 1;
  Type type = Type::none;
  bool is_array = false;
  bool is_dynamic = false;  // extern __shared__
  std::string initial{};    // the first bytes; the rest are 0
  std::vector<Pointer> pointers{};
  std::map<std::uint32_t, ArrayInfo>
      parts{};  // the source's own variables in a function's local memory, by offset
};

struct Function {
  int line = 0;
  bool is_kernel = false;
  std::vector<Variable> parameters{};
  std::vector<Variable> results{};
  std::vector<Variable> variables{};        // local memory, and the arguments of calls
  std::map<std::string, Type> registers{};  // "%r<" stands for %r0, %r1 and so on
  std::vector<Statement> statements{};
  std::map<std::string, std::size_t> labels{};
};

struct Module {
  std::vector<Variable> variables;  // global, constant and shared
  std::map<std::string, Function> functions;
};

// `main_file` is the name under which the kernel's own file was compiled. Throws Error.
Module parse_ptx(std::string_view text, std::string_view main_file);

}  // namespace ks::workbench

#pragma once

#include <unordered_map>

#include "workbench/ptx/program.h"

namespace ks::workbench {

// Collects a program's instructions, and gives out its registers.
class ProgramBuilder {
 public:
  Program& program() { return program_; }

  Reg new_register(bool wide);
  Reg constant(std::uint64_t bits, bool wide);
  Reg special(Special which);
  // The flag that add.cc leaves for addc.
  Reg carry();

  // Adds `like` with those operands.
  void emit(Instruction like, std::span<const Reg> outputs, std::span<const Reg> inputs);
  void emit(const Instruction& like, std::initializer_list<Reg> outputs, std::initializer_list<Reg> inputs) {
    emit(like, std::span(outputs), std::span(inputs));
  }

 private:
  Program program_;
  std::map<std::pair<std::uint64_t, bool>, Reg> constants_;
  Reg carry_;
};

// What the names in one inlined copy of a function stand for.
class Scope {
 public:
  // A variable is an array, or a register if it is a single value that is passed to or from a function.
  struct Binding {
    Reg reg{};
    std::uint32_t array = 0;
    const Variable* variable = nullptr;
  };

  Scope(ProgramBuilder& builder, const Module& module, const Function& function)
      : builder_(builder), module_(module), function_(function) {}

  void bind(const std::string& name, Binding binding) { names_[name] = binding; }
  // Throws Error for an unknown name.
  Binding find(const std::string& name);

  Reg destination(const Operand& operand);
  // A register with the operand's value, which is a constant or an address if need be.
  Reg source(const Operand& operand, Type type, int line);

 private:
  Binding bind_variable(std::size_t index);

  ProgramBuilder& builder_;
  const Module& module_;
  const Function& function_;
  std::unordered_map<std::string, Binding> names_;
};

}  // namespace ks::workbench

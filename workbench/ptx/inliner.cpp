// Makes one program of a kernel and all that it calls.

#include <fmt/core.h>

#include <algorithm>

#include "core/image/shape.h"
#include "workbench/model/diagnostic.h"
#include "workbench/ptx/addresses.h"
#include "workbench/ptx/decoder.h"
#include "workbench/ptx/flow.h"

namespace ks::workbench {
namespace {

class Inliner {
 public:
  explicit Inliner(const Module& module)
      : module_(module), next_array_(first_variable + module.variables.size()) {}

  Program inline_kernel(const Function& kernel) {
    Scope scope(builder_, module_, kernel);
    Program& program = builder_.program();
    program.line = kernel.line;
    for (const Variable& parameter : kernel.parameters) {
      const std::uint32_t array = add_array(parameter.info);
      const Reg value = parameter.is_array ? Reg{} : builder_.new_register(parameter.info.bytes == 8);
      program.parameters.push_back({array, parameter.info.bytes, value});
      scope.bind(parameter.symbol, {value, array, &parameter});
    }
    inline_body(kernel, scope, kernel.line);
    builder_.emit({.op = Op::exit, .line = program.code.empty() ? kernel.line : program.code.back().line}, {},
                  {});
    return std::move(program);
  }

 private:
  // One copy of a function that is being added.
  struct Frame {
    const Function& function;
    Scope& scope;
    std::vector<std::pair<std::size_t, std::size_t>>
        branches{};                                  // each instruction, and the statement that it goes to
    std::map<std::uint64_t, std::uint32_t> parts{};  // the arrays in its local memory, by offset
  };

  std::uint32_t add_array(const ArrayInfo& info) {
    if (next_array_ > 100'000)
      throw Error("the kernel has too many local arrays for the simulator; call fewer functions");
    builder_.program().arrays[next_array_] = info;
    return next_array_++;
  }

  void bind_variables(Frame& frame) {
    for (const Variable& variable : frame.function.variables) {
      if (variable.info.space == Space::parameter && !variable.is_array) {
        frame.scope.bind(variable.symbol, {builder_.new_register(variable.info.bytes == 8), 0, &variable});
        continue;
      }
      ArrayInfo info = variable.info;
      info.space = Space::local;
      info.base = round_up(stack_top_, variable.alignment);
      stack_top_ = info.base + info.bytes;
      if (stack_top_ > Program::max_local_bytes)
        throw Error(fmt::format("a thread's own arrays are past the limit of {} KB; use a //@ buffer",
                                Program::max_local_bytes >> 10));
      builder_.program().local_bytes = std::max(builder_.program().local_bytes, stack_top_);
      frame.scope.bind(variable.symbol, {{}, add_array(info), &variable});
      for (auto [offset, part] : variable.parts) {
        part.base = info.base + offset;
        frame.parts[offset] = add_array(part);
      }
    }
  }

  void inline_body(const Function& function, Scope& scope, int caller_line) {
    const std::uint32_t stack_before = stack_top_;
    std::vector<Instruction>& code = builder_.program().code;
    Frame frame{function, scope};
    std::vector<std::size_t> starts;
    int line = function.line != 0 ? function.line : caller_line;
    callers_.push_back(&function);
    try {
      bind_variables(frame);
      for (const Statement& statement : function.statements) {
        starts.push_back(code.size());
        line = statement.line != 0 ? statement.line : caller_line;
        add_statement(statement, line, frame);
      }
    } catch (const SourceError&) {
      throw;
    } catch (const Error& error) {
      throw SourceError(line, error.what());
    }
    starts.push_back(code.size());
    for (const auto& [branch, statement] : frame.branches) code[branch].target = starts[statement];
    callers_.pop_back();
    stack_top_ = stack_before;
  }

  void add_statement(const Statement& statement, int line, Frame& frame) {
    if (++statements_ > 4 * Program::max_instructions)
      throw Error("the kernel is too long for the simulator; call fewer functions");
    Instruction base{.line = line};
    if (statement.guard) {
      base.guard = frame.scope.source({.name = statement.guard->name}, Type::pred, line);
      base.guard_negated = statement.guard->negated;
    }
    const std::string_view name = std::string_view(statement.opcode).substr(0, statement.opcode.find('.'));
    const std::vector<Operand>& operands = statement.operands;
    if (name == "ret" || name == "bra") {
      const auto label = frame.function.labels.find(operands.empty() ? "" : operands.front().name);
      if (name == "bra" && label == frame.function.labels.end()) throw Error("a branch leads to no label");
      frame.branches.emplace_back(builder_.program().code.size(),
                                  name == "ret" ? frame.function.statements.size() : label->second);
      base.op = Op::branch;
      builder_.emit(base, {}, {});
    } else if (name == "call") {
      add_call(statement, base, frame.scope);
    } else if (name == "add" && operands.size() == 3 && operands[1].name == "%SP" &&
               operands[2].name.empty() && frame.parts.contains(operands[2].number)) {
      // This is how a -G build takes a local variable's address, which gives each array bounds of its own.
      base.type = Type::u64;
      builder_.emit(base, {frame.scope.destination(operands[0])},
                    {builder_.constant(address_of(frame.parts.at(operands[2].number)), true)});
    } else {
      decode_statement(statement, base, frame.scope, builder_);
    }
  }

  // The operands are the results if there are any, the function, and the arguments if there are any.
  void add_call(const Statement& statement, Instruction base, Scope& scope) {
    const auto callee = std::ranges::find(statement.operands, Operand::Kind::name, &Operand::kind);
    if (callee == statement.operands.end() || statement.guard)
      throw Error("the simulator cannot read this call");
    const std::vector<Operand> none;
    const std::vector<Operand>& results =
        callee == statement.operands.begin() ? none : statement.operands.front().parts;
    const std::vector<Operand>& arguments = callee + 1 == statement.operands.end() ? none : callee[1].parts;
    if (callee->name == "vprintf" && arguments.size() == 2 && results.size() == 1) {
      base.op = Op::print;
      const Reg result = scope.find(results[0].name).reg;
      builder_.emit(base, {result == Reg{} ? builder_.new_register(false) : result},
                    {scope.find(arguments[0].name).reg, scope.find(arguments[1].name).reg});
      return;
    }
    if (callee->name == "__assertfail") {
      base.op = Op::trap;
      builder_.emit(base, {}, {});
      return;
    }
    const Function& function = function_to_inline(callee->name);
    if (function.parameters.size() != arguments.size() || function.results.size() < results.size())
      throw Error("a call has the wrong number of arguments");
    Scope inner(builder_, module_, function);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      inner.bind(function.parameters[i].symbol, scope.find(arguments[i].name));
    for (std::size_t i = 0; i < results.size(); ++i)
      inner.bind(function.results[i].symbol, scope.find(results[i].name));
    inline_body(function, inner, base.line);
  }

  const Function& function_to_inline(const std::string& name) const {
    if (name == "malloc" || name == "free")
      throw Error("the simulator has no malloc or new; use an array of a fixed size, or a //@ buffer");
    if (name.starts_with('%'))
      throw Error(
          "the simulator cannot call through a function pointer or a virtual function; call the function "
          "itself");
    const auto found = module_.functions.find(name);
    if (found == module_.functions.end())
      throw Error(fmt::format("the function {} is not defined in this file; define it", name));
    if (std::ranges::count(callers_, &found->second) > 0 || callers_.size() > 100)
      throw Error("the simulator does not run a function that calls itself; write it as a loop");
    return found->second;
  }

  const Module& module_;
  ProgramBuilder builder_;
  std::vector<const Function*> callers_;
  std::uint32_t next_array_;
  std::uint32_t stack_top_ = 0;
  std::size_t statements_ = 0;
};

}  // namespace

Program make_program(const Module& module, const std::string& kernel) {
  const auto found = module.functions.find(kernel);
  if (found == module.functions.end() || !found->second.is_kernel)
    throw SourceError(0, "only a __global__ function can be launched");
  Program program = Inliner(module).inline_kernel(found->second);
  arrange_flow(program);
  return program;
}

}  // namespace ks::workbench

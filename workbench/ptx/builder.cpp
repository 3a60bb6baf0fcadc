#include "workbench/ptx/builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "core/base/error.h"
#include "core/image/shape.h"
#include "workbench/ptx/addresses.h"

namespace ks::workbench {
namespace {

std::optional<Special> special_named(std::string_view name) {
  constexpr std::array<std::string_view, 20> names{
      "%tid.x",       "%tid.y",       "%tid.z",       "%ntid.x",      "%ntid.y",
      "%ntid.z",      "%ctaid.x",     "%ctaid.y",     "%ctaid.z",     "%nctaid.x",
      "%nctaid.y",    "%nctaid.z",    "%laneid",      "%warpid",      "%lanemask_eq",
      "%lanemask_lt", "%lanemask_le", "%lanemask_gt", "%lanemask_ge", "%dynamic_smem_size"};
  const auto* found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional(static_cast<Special>(found - names.begin()));
}

std::uint64_t constant_bits(const Operand& operand, Type type) {
  if (type == Type::pred) return operand.number != 0 ? 1 : 0;
  if (!is_real(type) || operand.kind == (type == Type::f32 ? Operand::Kind::f32 : Operand::Kind::f64))
    return operand.number;
  auto value = static_cast<double>(static_cast<std::int64_t>(operand.number));
  if (operand.kind == Operand::Kind::f32)
    value = std::bit_cast<float>(static_cast<std::uint32_t>(operand.number));
  if (operand.kind == Operand::Kind::f64) value = std::bit_cast<double>(operand.number);
  return type == Type::f32 ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                           : std::bit_cast<std::uint64_t>(value);
}

}  // namespace

std::uint32_t array_of(const Module& module, std::size_t variable) {
  if (module.variables[variable].info.space != Space::shared) return first_variable + variable;
  if (module.variables[variable].is_dynamic) return dynamic_shared_array;
  const auto before = std::ranges::count(std::span(module.variables).first(variable), Space::shared,
                                         [](const Variable& each) { return each.info.space; });
  if (first_shared_array + before >= first_buffer)
    throw Error("the file has too many __shared__ arrays for the simulator; split it");
  return first_shared_array + before;
}

Reg ProgramBuilder::new_register(bool wide) {
  const Reg reg{program_.slots, wide};
  program_.slots += wide ? 2 : 1;
  return reg;
}

Reg ProgramBuilder::constant(std::uint64_t bits, bool wide) {
  const auto [entry, is_new] = constants_.try_emplace({bits, wide});
  if (is_new) program_.constants.emplace_back(entry->second = new_register(wide), bits);
  return entry->second;
}

Reg ProgramBuilder::special(Special which) {
  const auto [entry, is_new] = program_.specials.try_emplace(which);
  return is_new ? entry->second = new_register(false) : entry->second;
}

Reg ProgramBuilder::carry() {
  return carry_ == Reg{} ? carry_ = new_register(false) : carry_;
}

void ProgramBuilder::emit(Instruction like, std::span<const Reg> outputs, std::span<const Reg> inputs) {
  if (program_.code.size() >= Program::max_instructions)
    throw Error(fmt::format("the kernel is past the limit of {} instructions; unroll less of it",
                            Program::max_instructions));
  if (outputs.size() > like.out.size() || inputs.size() > like.in.size())
    throw Error("an instruction has too many operands");
  like.output_count = std::ranges::copy(outputs, like.out.begin()).out - like.out.begin();
  like.input_count = std::ranges::copy(inputs, like.in.begin()).out - like.in.begin();
  program_.code.push_back(like);
}

// A shared array takes room only in the kernels that use it.
Scope::Binding Scope::bind_variable(std::size_t index) {
  const Variable& variable = module_.variables[index];
  const std::uint32_t array = array_of(module_, index);
  Program& program = builder_.program();
  if (variable.info.space == Space::shared && !program.arrays.contains(array)) {
    ArrayInfo& info = program.arrays[array] = variable.info;
    info.base = round_up(program.shared_bytes, variable.alignment);
    if (!variable.is_dynamic) program.shared_bytes = info.base + info.bytes;
    if (program.shared_bytes > Program::max_shared_bytes)
      throw Error(
          fmt::format("a block has {} KB of shared memory, and {} brings it to {} bytes; use a smaller tile",
                      Program::max_shared_bytes >> 10, info.name, program.shared_bytes));
  }
  return {.array = array, .variable = &variable};
}

Scope::Binding Scope::find(const std::string& name) {
  if (const auto known = names_.find(name); known != names_.end()) return known->second;
  auto declared = function_.registers.find(name);
  if (declared == function_.registers.end())
    declared = function_.registers.find(name.substr(0, name.find_last_not_of("0123456789") + 1) + '<');
  if (declared != function_.registers.end())
    return names_[name] = {builder_.new_register(bits_of(declared->second) == 64)};
  const auto variable = std::ranges::find(module_.variables, name, &Variable::symbol);
  if (variable != module_.variables.end())
    return names_[name] = bind_variable(variable - module_.variables.begin());
  if (module_.functions.contains(name))
    throw Error(
        "the simulator cannot call through a function pointer or a virtual function; call the function "
        "itself");
  throw Error(fmt::format("the simulator does not know {}; do without it, or run the kernel on a GPU", name));
}

Reg Scope::destination(const Operand& operand) {
  if (operand.name == "_") return builder_.new_register(false);
  const Binding binding = operand.kind == Operand::Kind::name ? find(operand.name) : Binding{};
  if (binding.reg == Reg{} || binding.variable != nullptr)
    throw Error("an instruction writes to what is no register");
  return binding.reg;
}

Reg Scope::source(const Operand& operand, Type type, int line) {
  const bool wide = bits_of(type) == 64;
  if (operand.kind == Operand::Kind::list)
    throw Error("an instruction has a vector where a single value belongs");
  if (operand.name.empty())
    return builder_.constant(operand.kind == Operand::Kind::address ? 0 : constant_bits(operand, type), wide);
  if (operand.name == "WARP_SZ") return builder_.constant(32, wide);
  if (const std::optional<Special> special = special_named(operand.name)) return builder_.special(*special);
  const Binding binding = find(operand.name);
  if (binding.array != 0) {
    const std::uint64_t address =
        address_of(binding.array) + (operand.kind == Operand::Kind::address ? 0 : operand.number);
    return builder_.constant(binding.array < first_buffer ? to_short_address(address) : address, wide);
  }
  if (!operand.negated) return binding.reg;
  const Reg opposite = builder_.new_register(false);
  builder_.emit({.op = Op::bit_not, .type = Type::pred, .line = line}, {opposite}, {binding.reg});
  return opposite;
}

}  // namespace ks::workbench

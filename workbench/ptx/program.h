#pragma once

#include <array>
#include <span>

#include "workbench/ptx/module.h"

// A kernel as the simulator runs it: one list of instructions, with all calls inlined.
namespace ks::workbench {

enum class Op : std::uint8_t {
  // Each lane on its own, from registers to a register.
  move,
  add,
  subtract,
  multiply,
  multiply_add,
  multiply_24,
  divide,
  remainder,
  absolute,
  negate,
  minimum,
  maximum,
  sum_of_difference,
  add_with_carry,
  carry_of_add,
  subtract_with_borrow,
  borrow_of_subtract,
  bit_and,
  bit_or,
  bit_xor,
  bit_not,
  logic_table,
  shift_left,
  shift_right,
  funnel_shift,
  permute,
  pack,
  extract,
  count_bits,
  count_leading_zeros,
  find_top_bit,
  reverse_bits,
  extract_field,
  insert_field,
  dot_4,
  dot_2,
  difference_4,
  compare,
  select,
  classify,
  copy_sign,
  convert,
  reciprocal,
  square_root,
  reciprocal_root,
  sine,
  cosine,
  log_2,
  exp_2,
  hyperbolic_tangent,
  widen_shared_address,
  narrow_shared_address,
  // From here on, the scheduler runs them.
  load,
  store,
  atomic,
  fence,
  is_in_space,
  clock,
  shuffle,
  vote,
  match,
  active_mask,
  warp_barrier,
  barrier,
  branch,
  exit,
  trap,
  print
};

constexpr bool is_lanewise(Op op) {
  return op < Op::load;
}

// The modifier that chooses among an instruction's forms.
enum class Mode : std::uint8_t {
  none,
  low,
  high,
  wide,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  numbers,  // with `unordered`, true for NaN too
  add,
  minimum,
  maximum,
  increment,
  decrement,
  bit_and,
  bit_or,
  bit_xor,
  exchange,
  compare_and_swap,
  up,
  down,
  butterfly,
  index,
  all,
  any,
  uniform,
  ballot,
  count,
  left,
  right,
  shift_amount,
  finite,
  infinite,
  not_a_number,
  normal,
  subnormal
};

enum class Rounding : std::uint8_t { nearest, towards_zero, down, up };

// A register of all 32 lanes. A slot holds 32 bits of each, and a wide register takes two. Constants are
// registers too, and a predicate is 0 or 1.
struct Reg {
  std::uint32_t slot = 0;  // 0 always holds zeros
  bool wide = false;

  bool operator==(const Reg&) const = default;
};

struct Instruction {
  Op op = Op::move;
  Type type = Type::u32;
  Type source_type = Type::none;  // of a conversion, or of a dot product's second operand
  Mode mode = Mode::none;
  Rounding rounding = Rounding::nearest;
  Space space = Space::generic;
  bool to_whole = false;  // a conversion rounds to a whole number
  bool flushes = false;   // subnormal floats to 0
  bool saturates = false;
  bool unordered = false;
  bool is_volatile = false;
  bool seeds_swap = false;  // a load whose value is what an atomicCAS expects
  bool guard_negated = false;
  Reg guard{};  // slot 0 for none
  std::uint8_t output_count = 0;
  std::uint8_t input_count = 0;
  std::array<Reg, 4> out{};
  std::array<Reg, 5> in{};   // an address comes first
  std::uint64_t offset = 0;  // added to an address, or the first bit to extract
  std::uint32_t target = 0;  // of a branch
  int line = 0;

  std::span<const Reg> outputs() const { return {out.data(), output_count}; }
  std::span<const Reg> inputs() const { return {in.data(), input_count}; }
};

// A register that the simulator fills.
enum class Special : std::uint8_t {
  thread_x,
  thread_y,
  thread_z,
  block_size_x,
  block_size_y,
  block_size_z,
  block_x,
  block_y,
  block_z,
  grid_size_x,
  grid_size_y,
  grid_size_z,
  lane,
  warp,
  lanes_equal,
  lanes_less,
  lanes_at_most,
  lanes_greater,
  lanes_at_least,
  dynamic_shared_bytes
};

struct KernelParameter {
  std::uint32_t array;  // from which it is loaded
  std::uint32_t bytes;
  Reg value{};  // holds it instead, unless it is a struct
};

struct Program {
  static constexpr std::size_t max_instructions = 100'000;
  static constexpr std::uint32_t max_local_bytes = 32 << 10;
  static constexpr std::uint32_t max_shared_bytes = 48 << 10;

  std::vector<Instruction> code;
  std::uint32_t slots = 2;
  std::vector<std::pair<Reg, std::uint64_t>> constants;
  std::map<Special, Reg> specials;
  std::vector<KernelParameter> parameters;
  std::vector<Reg> maybe_unset;               // registers that some path reads before it writes them
  std::map<std::uint32_t, ArrayInfo> arrays;  // shared and local ones, and parameters, by number
  std::uint32_t shared_bytes = 0;             // without the dynamic ones
  std::uint32_t local_bytes = 0;
  int line = 0;
};

// The number of a variable of the module.
std::uint32_t array_of(const Module& module, std::size_t variable);

// Throws SourceError for what the simulator cannot run.
Program make_program(const Module& module, const std::string& kernel);

}  // namespace ks::workbench

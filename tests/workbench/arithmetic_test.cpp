#include "workbench/sim/arithmetic.h"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <set>

namespace ks::workbench {
namespace {

constexpr std::array all_types{Type::pred, Type::u8,  Type::u16, Type::u32, Type::u64, Type::s8,
                               Type::s16,  Type::s32, Type::s64, Type::f32, Type::f64};
constexpr std::uint32_t slots_in_use = 10;

// The types of a form's result and then of its inputs, as the decoder gives them. Empty if PTX has no such
// form.
std::vector<Type> operand_types(const Instruction& form) {
  const Type own = form.type;
  const bool multiplies = form.op == Op::multiply || form.op == Op::multiply_add;
  const bool is_logic = form.op == Op::move || (form.op >= Op::bit_and && form.op <= Op::bit_not);
  const bool is_half_or_wide = form.mode >= Mode::low && form.mode <= Mode::wide;
  if ((form.op == Op::convert) != (form.source_type != Type::none) || (own == Type::pred && !is_logic) ||
      form.source_type == Type::pred || (bits_of(own) == 8 && form.op != Op::convert) ||
      (form.op == Op::compare) != (form.mode >= Mode::equal) ||
      (is_half_or_wide && (!multiplies || is_real(own))) || (form.to_whole && !is_real(form.source_type)))
    return {};
  const Type doubled = bits_of(own) == 16 ? Type::u32 : Type::u64;
  const Type product = form.mode == Mode::wide ? doubled : own;
  switch (form.op) {
    case Op::convert:
      return {own, form.source_type};
    case Op::move:
    case Op::absolute:
    case Op::negate:
    case Op::bit_not:
    case Op::widen_shared_address:
      return {own, own};
    case Op::shift_left:
    case Op::shift_right:
      return {own, own, Type::u32};
    case Op::multiply_add:
      return {product, own, own, product};
    case Op::select:
      return {own, own, own, Type::pred};
    default:
      return {form.op == Op::compare ? Type::pred : product, own, own};
  }
}

template <class Real, class Bits>
std::uint64_t random_real(std::mt19937_64& random) {
  using Limits = std::numeric_limits<Real>;
  const std::array<Real, 10> edges{0,
                                   0.5,
                                   1,
                                   2.5,
                                   0x1p31,
                                   0x1p32,
                                   Limits::max(),
                                   Limits::denorm_min(),
                                   Limits::infinity(),
                                   Limits::quiet_NaN()};
  const Real size =
      random() % 2 == 0 ? edges[random() % edges.size()] : static_cast<Real>(random() % 9999) / 16;
  return std::bit_cast<Bits>(random() % 2 == 0 ? size : -size);
}

// Bits above the type's own are random too, since a register may hold anything there.
std::uint64_t random_operand(Type type, std::mt19937_64& random) {
  if (type == Type::pred) return random() % 2;
  const std::uint64_t kind = random() % 4;
  if (kind == 0) return random();
  if (is_real(type))
    return type == Type::f32 ? random_real<float, std::uint32_t>(random)
                             : random_real<double, std::uint64_t>(random);
  const std::array<int, 8> powers{0, 0, 0, 5, 6, 15, 31, 63};
  return kind == 1 ? random() % 70 : (std::uint64_t{1} << powers[random() % powers.size()]) - random() % 3;
}

bool is_nan(std::uint64_t bits, Type type) {
  return (type == Type::f32 && std::isnan(std::bit_cast<float>(static_cast<std::uint32_t>(bits)))) ||
         (type == Type::f64 && std::isnan(std::bit_cast<double>(bits)));
}

testing::AssertionResult loop_agrees(const Instruction& form, const std::vector<Type>& types, LaneMask mask,
                                     std::mt19937_64& random) {
  Registers quick(slots_in_use);
  for (std::size_t i = 0; i < types.size(); ++i) {
    Lanes<std::uint64_t> values;
    for (std::uint64_t& value : values) value = random_operand(types[i], random);
    quick.write_any(i == 0 ? form.out[0] : form.in[i - 1], values, all_lanes);
  }
  Registers slow = quick;
  arithmetic_for(form)(form, quick, mask);
  compute_by_lane(form, slow, mask);
  const Lanes<std::uint64_t> got = quick.read_any(form.out[0]);
  const Lanes<std::uint64_t> right = slow.read_any(form.out[0]);
  // A conversion must fill its whole register.
  const Type result = form.op == Op::convert && bits_of(types[0]) < 32 ? Type::u32 : types[0];
  for (int lane = 0; lane < warp_size; ++lane) {
    if (extended(got[lane], result) == extended(right[lane], result) ||
        (is_nan(got[lane], result) && is_nan(right[lane], result)))
      continue;
    return testing::AssertionFailure()
           << "op " << static_cast<int>(form.op) << ", type " << static_cast<int>(form.type) << " from "
           << static_cast<int>(form.source_type) << ", mode " << static_cast<int>(form.mode) << ": "
           << slow.read_any(form.in[0])[lane] << " and " << slow.read_any(form.in[1])[lane] << " give "
           << got[lane] << ", not " << right[lane];
  }
  return testing::AssertionSuccess();
}

std::vector<Instruction> plain_forms() {
  std::vector<Instruction> forms;
  for (int op = 0; is_lanewise(static_cast<Op>(op)); ++op) {
    for (const Type type : all_types) {
      for (int mode = 0; mode <= static_cast<int>(Mode::numbers); ++mode)
        forms.push_back({.op = static_cast<Op>(op), .type = type, .mode = static_cast<Mode>(mode)});
    }
  }
  for (const Type type : all_types) {
    for (const Type source : all_types)
      forms.push_back({.op = Op::convert, .type = type, .source_type = source});
  }
  return forms;
}

TEST(VectorArithmetic, EveryLoopEqualsTheLaneByLaneResult) {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): a test repeats itself
  std::set<Arithmetic> loops;
  for (Instruction form : plain_forms()) {
    for (unsigned modifiers = 0; modifiers < 64; ++modifiers) {
      form.rounding = static_cast<Rounding>(modifiers & 3);
      form.to_whole = (modifiers & 4) != 0;
      form.flushes = (modifiers & 8) != 0;
      form.saturates = (modifiers & 16) != 0;
      form.unordered = (modifiers & 32) != 0;
      const std::vector<Type> types = operand_types(form);
      if (types.empty()) continue;
      form.output_count = 1;
      form.input_count = types.size() - 1;
      for (std::uint32_t i = 0; i < types.size(); ++i)
        (i == 0 ? form.out[0] : form.in[i - 1]) = Reg{2 + 2 * i, bits_of(types[i]) == 64};
      if (arithmetic_for(form) == compute_by_lane) continue;
      loops.insert(arithmetic_for(form));
      for (int round = 0; round < 100; ++round)
        ASSERT_TRUE(
            loop_agrees(form, types, round % 2 == 0 ? all_lanes : static_cast<LaneMask>(random()), random));
    }
  }
  EXPECT_GE(loops.size(), 100);
}

}  // namespace
}  // namespace ks::workbench

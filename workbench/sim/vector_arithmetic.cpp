// The common forms of PTX's arithmetic, as loops over all lanes that the compiler turns into vector code.
// Each must agree with `compute_by_lane`.

#include <algorithm>
#include <cmath>
#include <functional>

#include "workbench/ptx/addresses.h"
#include "workbench/sim/arithmetic.h"

namespace ks::workbench {
namespace {

using U16 = std::uint16_t;
using U32 = std::uint32_t;
using S32 = std::int32_t;
using U64 = std::uint64_t;
using S64 = std::int64_t;

template <class Formula, class Result, class... Inputs>
struct Loop {
  [[gnu::flatten]] static void run(const Instruction& instruction, Registers& registers, LaneMask mask) {
    [&]<std::size_t... index>(std::index_sequence<index...>) {
      const auto for_all = [&](const Lanes<Inputs>&... inputs) {
        Lanes<Result> results;
        for (int lane = 0; lane < warp_size; ++lane)
          results[lane] = static_cast<Result>(Formula{}(inputs[lane]...));
        registers.write(instruction.out[0], results, mask);
      };
      for_all(registers.read<Inputs>(instruction.in[index])...);
    }(std::index_sequence_for<Inputs...>());
  }

#ifdef __x86_64__
  [[gnu::flatten, gnu::target("avx2,fma")]] static void run_with_avx2(const Instruction& instruction,
                                                                      Registers& registers, LaneMask mask) {
    run(instruction, registers, mask);
  }
#endif
};

// The loop of that formula, or null if the instruction's registers are of other widths.
template <class Result, class... Inputs, class Formula>
Arithmetic loop(const Instruction& instruction, Formula /*formula*/) {
  if (instruction.out[0].wide != (sizeof(Result) == 8) ||
      !std::ranges::equal(instruction.inputs(), std::array{sizeof(Inputs) == 8 ...}, {}, &Reg::wide))
    return nullptr;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return Loop<Formula, Result, Inputs...>::run_with_avx2;
#endif
  return Loop<Formula, Result, Inputs...>::run;
}

// `Value` is the type compared, and `Held` that of its register.
template <class Value, class Held = Value>
Arithmetic comparison_loop(const Instruction& form) {
  const auto by = [&]<class Compare>(Compare) {
    return loop<U32, Held, Held>(
        form, [](Held a, Held b) { return Compare{}(static_cast<Value>(a), static_cast<Value>(b)); });
  };
  switch (form.mode) {
    case Mode::equal:
      return by(std::equal_to());
    case Mode::unequal:
      return std::is_integral_v<Value> ? by(std::not_equal_to()) : nullptr;
    case Mode::less:
      return by(std::less());
    case Mode::at_most:
      return by(std::less_equal());
    case Mode::greater:
      return by(std::greater());
    case Mode::at_least:
      return by(std::greater_equal());
    default:
      return nullptr;
  }
}

// Forms whose low bits do not depend on the sign or on the high bits, so that 16-bit values can use them too.
template <class Word>
Arithmetic word_loop(const Instruction& form) {
  switch (form.op) {
    case Op::add:
      return loop<Word, Word, Word>(form, std::plus());
    case Op::subtract:
      return loop<Word, Word, Word>(form, std::minus());
    case Op::negate:
      return loop<Word, Word>(form, [](Word a) { return 0 - a; });
    case Op::multiply:
      return loop<Word, Word, Word>(form, std::multiplies());
    case Op::multiply_add:
      return loop<Word, Word, Word, Word>(form, [](Word a, Word b, Word c) { return a * b + c; });
    case Op::bit_and:
      return loop<Word, Word, Word>(form, std::bit_and());
    case Op::bit_or:
      return loop<Word, Word, Word>(form, std::bit_or());
    case Op::bit_xor:
      return loop<Word, Word, Word>(form, std::bit_xor());
    case Op::shift_left:
      return loop<Word, Word, U32>(
          form, [](Word a, U32 count) { return count < 8 * sizeof(Word) ? a << count : 0; });
    case Op::bit_not:
      return form.type == Type::pred ? loop<U32, U32>(form, [](U32 a) { return a ^ 1; })
                                     : loop<Word, Word>(form, std::bit_not());
    default:
      return nullptr;
  }
}

template <class Value, class Wide>
Arithmetic product_loop(const Instruction& form) {
  if (form.op == Op::multiply && form.mode == Mode::high)
    return loop<U32, Value, Value>(form, [](Value a, Value b) { return Wide{a} * b >> 32; });
  if (form.op == Op::multiply_add && form.mode == Mode::wide)
    return loop<U64, Value, Value, U64>(
        form, [](Value a, Value b, U64 c) { return static_cast<U64>(Wide{a} * b) + c; });
  return form.op == Op::multiply ? loop<U64, Value, Value>(form, [](Value a, Value b) { return Wide{a} * b; })
                                 : nullptr;
}

template <class Value, class Wide>
Arithmetic number_loop(const Instruction& form) {
  // A double holds the quotient of two 32-bit numbers closely enough, and divides them in vectors.
  constexpr auto quotient = [](Value a, Value b) {
    return static_cast<U32>(static_cast<S64>(1.0 * a / (b == 0 ? 1 : b)));
  };
  switch (form.op) {
    case Op::minimum:
      return loop<Value, Value, Value>(form, [](Value a, Value b) { return std::min(a, b); });
    case Op::maximum:
      return loop<Value, Value, Value>(form, [](Value a, Value b) { return std::max(a, b); });
    case Op::absolute:
      return loop<U32, Value>(form,
                              [](Value a) { return a > 0 ? static_cast<U32>(a) : 0 - static_cast<U32>(a); });
    case Op::divide:
      return loop<U32, Value, Value>(
          form, [](Value a, Value b) { return b == 0 ? UINT32_MAX : decltype(quotient){}(a, b); });
    case Op::remainder:
      return loop<U32, Value, Value>(form, [](Value a, Value b) {
        return b == 0 ? UINT32_MAX : static_cast<U32>(a) - decltype(quotient){}(a, b) * static_cast<U32>(b);
      });
    case Op::shift_right:
      return loop<Value, Value, U32>(form, [](Value a, U32 count) {
        return count > 31 && std::is_unsigned_v<Value> ? 0 : a >> std::min(count, 31U);
      });
    case Op::compare:
      return comparison_loop<Value>(form);
    default:
      return form.mode == Mode::high || form.mode == Mode::wide ? product_loop<Value, Wide>(form)
                                                                : word_loop<U32>(form);
  }
}

template <class Real>
Arithmetic real_loop(const Instruction& form) {
  switch (form.op) {
    case Op::add:
      return loop<Real, Real, Real>(form, std::plus());
    case Op::subtract:
      return loop<Real, Real, Real>(form, std::minus());
    case Op::multiply:
      return loop<Real, Real, Real>(form, std::multiplies());
    case Op::divide:
      return loop<Real, Real, Real>(form, std::divides());
    case Op::multiply_add:
      return loop<Real, Real, Real, Real>(form, [](Real a, Real b, Real c) { return std::fma(a, b, c); });
    case Op::negate:
      return loop<Real, Real>(form, std::negate());
    case Op::absolute:
      return loop<Real, Real>(form, [](Real a) { return std::abs(a); });
    case Op::compare:
      return form.unordered ? nullptr : comparison_loop<Real>(form);
    default:
      return nullptr;
  }
}

Arithmetic truncating_loop(const Instruction& form) {
  if (form.type == Type::u32)
    return loop<U32, float>(
        form, [](float a) { return static_cast<S64>(a > 0 ? std::min<double>(a, UINT32_MAX) : 0); });
  return loop<S32, float>(
      form, [](float a) { return std::isnan(a) ? 0 : std::clamp<double>(a, INT32_MIN, INT32_MAX); });
}

Arithmetic conversion_loop(const Instruction& form) {
  using enum Type;
  const auto is = [&](Type to, Type from) { return form.type == to && form.source_type == from; };
  if (form.to_whole && form.rounding == Rounding::towards_zero && (is(s32, f32) || is(u32, f32)))
    return truncating_loop(form);
  if (form.rounding != Rounding::nearest || form.to_whole) return nullptr;
  if (is(s64, s32) || is(u64, s32)) return loop<S64, S32>(form, std::identity());
  if (is(u64, u32) || is(s64, u32)) return loop<U64, U32>(form, std::identity());
  if (is(u32, u64)) return loop<U32, U64>(form, std::identity());
  if (is(u32, u16) || is(u16, u32)) return loop<U32, U32>(form, [](U32 a) { return a & 0xFFFF; });
  if (is(u32, u8) || is(u16, u8)) return loop<U32, U32>(form, [](U32 a) { return a & 0xFF; });
  if (is(f32, s32)) return loop<float, S32>(form, std::identity());
  if (is(f32, u32)) return loop<float, U32>(form, std::identity());
  if (is(f32, u16)) return loop<float, U32>(form, [](U32 a) { return static_cast<U16>(a); });
  if (is(f64, f32)) return loop<double, float>(form, std::identity());
  return is(f32, f64) ? loop<float, double>(form, std::identity()) : nullptr;
}

template <class Word>
Arithmetic moving_loop(const Instruction& form) {
  if (form.op == Op::move) return loop<Word, Word>(form, std::identity());
  return loop<Word, Word, Word, U32>(form, [](Word a, Word b, U32 choice) { return choice != 0 ? a : b; });
}

Arithmetic vector_loop(const Instruction& form) {
  if (form.saturates || form.flushes) return nullptr;
  if (form.op == Op::convert) return conversion_loop(form);
  if (form.rounding != Rounding::nearest) return nullptr;
  if (form.op == Op::move || form.op == Op::select)
    return bits_of(form.type) == 64 ? moving_loop<U64>(form) : moving_loop<U32>(form);
  if (form.op == Op::widen_shared_address)
    return loop<U64, U64>(form, [](U64 a) { return from_short_address(static_cast<U32>(a)); });
  const bool is_low = form.mode != Mode::high && form.mode != Mode::wide;
  switch (form.type) {
    case Type::f32:
      return real_loop<float>(form);
    case Type::f64:
      return real_loop<double>(form);
    case Type::s32:
      return number_loop<S32, S64>(form);
    case Type::u32:
      return form.op == Op::absolute ? nullptr : number_loop<U32, U64>(form);
    case Type::s64:
    case Type::u64:
      return is_low ? word_loop<U64>(form) : nullptr;
    case Type::u16:
      if (form.op == Op::compare) return comparison_loop<U16, U32>(form);
      if (form.op == Op::multiply && form.mode == Mode::wide)
        return loop<U32, U32, U32>(form, [](U32 a, U32 b) { return (a & 0xFFFF) * (b & 0xFFFF); });
      [[fallthrough]];
    default:
      if (form.type == Type::s16 && form.op == Op::compare) return comparison_loop<std::int16_t, U32>(form);
      return is_low ? word_loop<U32>(form) : nullptr;
  }
}

}  // namespace

Arithmetic arithmetic_for(const Instruction& instruction) {
  const Arithmetic quick = vector_loop(instruction);
  return quick != nullptr ? quick : compute_by_lane;
}

}  // namespace ks::workbench

// PTX's arithmetic, one lane at a time.

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <limits>

#include "workbench/ptx/addresses.h"
#include "workbench/sim/arithmetic.h"

namespace ks::workbench {
namespace {

using Bits = std::uint64_t;
using Inputs = std::array<Bits, 4>;
__extension__ using Whole = __int128;  // holds any value of any whole type
__extension__ using WideBits = unsigned __int128;

constexpr Bits low_bits(std::uint64_t count) {
  return count >= 64 ? ~Bits{0} : (Bits{1} << count) - 1;
}

Whole whole_value(Bits bits, Type type) {
  return is_signed(type) ? Whole{static_cast<std::int64_t>(extended(bits, type))}
                         : Whole{extended(bits, type)};
}

Bits saturated(Whole value, Type type) {
  const Whole most = low_bits(bits_of(type) - (is_signed(type) ? 1 : 0));
  return static_cast<Bits>(std::clamp<Whole>(value, is_signed(type) ? -most - 1 : 0, most));
}

template <class Value>
bool compares(Mode mode, Value a, Value b) {
  switch (mode) {
    case Mode::equal:
      return a == b;
    case Mode::unequal:
      return a != b;
    case Mode::less:
      return a < b;
    case Mode::at_most:
      return a <= b;
    case Mode::greater:
      return a > b;
    case Mode::at_least:
      return a >= b;
    default:
      return mode == Mode::numbers;
  }
}

Bits product(const Instruction& form, Whole a, Whole b) {
  const WideBits all = static_cast<WideBits>(a) * static_cast<WideBits>(b);
  return static_cast<Bits>(form.mode == Mode::high ? all >> bits_of(form.type) : all);
}

Bits product_24(const Instruction& form, const Inputs& in) {
  const auto value = [&](Bits bits) {
    return is_signed(form.type) ? static_cast<std::int64_t>(bits << 40) >> 40
                                : static_cast<std::int64_t>(bits & low_bits(24));
  };
  return static_cast<Bits>(value(in[0]) * value(in[1]) >> (form.mode == Mode::high ? 16 : 0)) + in[2];
}

// The instructions that treat a register as a number.
std::optional<Bits> whole_arithmetic(const Instruction& form, const Inputs& in) {
  const Whole a = whole_value(in[0], form.type);
  const Whole b = whole_value(in[1], form.type);
  const Whole unsigned_a = in[0] & low_bits(bits_of(form.type));
  const Whole unsigned_b = in[1] & low_bits(bits_of(form.type));
  const auto fitted = [&](Whole value) {
    return form.saturates ? saturated(value, form.type) : static_cast<Bits>(value);
  };
  switch (form.op) {
    case Op::add:
      return fitted(a + b);
    case Op::subtract:
      return fitted(a - b);
    case Op::multiply:
      return product(form, a, b);
    case Op::multiply_add:
      if (form.saturates)
        return saturated(whole_value(product(form, a, b), form.type) + whole_value(in[2], form.type),
                         form.type);
      return product(form, a, b) + in[2];
    case Op::multiply_24:
      return product_24(form, in);
    // A GPU does not trap on a division by zero, and sets all bits.
    case Op::divide:
      return static_cast<Bits>(b == 0 ? -1 : a / b);
    case Op::remainder:
      return static_cast<Bits>(b == 0 ? -1 : a % b);
    case Op::absolute:
      return static_cast<Bits>(a < 0 ? -a : a);
    case Op::negate:
      return static_cast<Bits>(-a);
    case Op::minimum:
      return static_cast<Bits>(std::min(a, b));
    case Op::maximum:
      return static_cast<Bits>(std::max(a, b));
    case Op::sum_of_difference:
      return static_cast<Bits>(a < b ? b - a : a - b) + in[2];
    case Op::add_with_carry:
      return in[0] + in[1] + in[2];
    case Op::carry_of_add:
      return (unsigned_a + unsigned_b + in[2]) >> bits_of(form.type) != 0;
    case Op::subtract_with_borrow:
      return in[0] - in[1] - in[2];
    case Op::borrow_of_subtract:
      return unsigned_a < unsigned_b + in[2];
    case Op::compare:
      return compares(form.mode, a, b);
    case Op::shift_right:
      return static_cast<Bits>(a >> std::min<Bits>(in[1] & low_bits(32), 64));
    default:
      return std::nullopt;
  }
}

Bits logic_table(const Inputs& in) {
  Bits result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    if ((in[3] >> row & 1) != 0)
      result |= ((row & 4) != 0 ? in[0] : ~in[0]) & ((row & 2) != 0 ? in[1] : ~in[1]) &
                ((row & 1) != 0 ? in[2] : ~in[2]);
  }
  return result;
}

Bits funnel_shift(const Instruction& form, const Inputs& in) {
  const Bits count = form.saturates ? std::min<Bits>(in[2], 32) : in[2] & 31;
  const Bits both = in[1] << 32 | in[0];
  return form.mode == Mode::left ? both << count >> 32 : both >> count;
}

Bits permute(const Inputs& in) {
  Bits result = 0;
  for (unsigned place = 0; place < 4; ++place) {
    const Bits choice = in[2] >> 4 * place;
    const Bits byte = (in[1] << 32 | in[0]) >> 8 * (choice & 7) & 255;
    result |= ((choice & 8) != 0 ? (byte >> 7) * 255 : byte) << 8 * place;
  }
  return result;
}

Bits find_top_bit(const Instruction& form, Bits bits) {
  const Whole value = whole_value(bits, form.type);
  const int width = static_cast<int>(std::bit_width(static_cast<Bits>(value < 0 ? ~value : value)));
  return form.mode == Mode::shift_amount && width > 0 ? bits_of(form.type) - width : width - 1;
}

Bits extract_field(const Instruction& form, const Inputs& in) {
  const Bits length = in[2] & 255;
  const auto field =
      static_cast<Bits>(whole_value(in[0], form.type) >> std::min<Bits>(in[1] & 255, 64)) & low_bits(length);
  const bool is_negative =
      is_signed(form.type) && length > 0 && (field >> (std::min<Bits>(length, 64) - 1)) != 0;
  return is_negative ? field | ~low_bits(length) : field;
}

Bits insert_field(const Inputs& in) {
  const Bits place = in[2] & 255;
  if (place >= 64) return in[1];
  const Bits field = low_bits(in[3] & 255) << place;
  return (in[1] & ~field) | (in[0] << place & field);
}

Bits packed_sum(const Instruction& form, const Inputs& in) {
  const auto part = [](Bits bits, int index, int width, Type like) {
    const int spare = 64 - width;
    const Bits top = bits >> index * width << spare;
    return is_signed(like) ? static_cast<std::int64_t>(top) >> spare
                           : static_cast<std::int64_t>(top >> spare);
  };
  const bool fills_bytes = form.op == Op::difference_4 && form.mode != Mode::add;
  Bits sum = fills_bytes ? 0 : in[2];
  for (int i = 0; i < (form.op == Op::dot_2 ? 2 : 4); ++i) {
    const std::int64_t a = part(in[0], i, form.op == Op::dot_2 ? 16 : 8, form.type);
    const std::int64_t b = part(in[1], form.mode == Mode::high ? (i + 2) % 4 : i, 8, form.source_type);
    sum += form.op == Op::difference_4 ? std::abs(a - b) << (fills_bytes ? 8 * i : 0) : a * b;
  }
  return sum;
}

// The instructions that treat a register as a row of bits.
Bits bit_arithmetic(const Instruction& form, const Inputs& in) {
  const int width = bits_of(form.type);
  const Bits a = in[0] & low_bits(width);
  Bits gathered = 0;
  switch (form.op) {
    case Op::bit_and:
      return a & in[1];
    case Op::bit_or:
      return a | in[1];
    case Op::bit_xor:
      return a ^ in[1];
    case Op::bit_not:
      return form.type == Type::pred ? a ^ 1 : ~a;
    case Op::logic_table:
      return logic_table(in);
    case Op::shift_left:
      return (in[1] & low_bits(32)) >= 64 ? 0 : a << (in[1] & 63);
    case Op::funnel_shift:
      return funnel_shift(form, in);
    case Op::permute:
      return permute(in);
    case Op::count_bits:
      return std::popcount(a);
    case Op::count_leading_zeros:
      return std::countl_zero(a) - (64 - width);
    case Op::find_top_bit:
      return find_top_bit(form, a);
    case Op::extract_field:
      return extract_field(form, in);
    case Op::insert_field:
      return insert_field(in);
    case Op::dot_4:
    case Op::dot_2:
    case Op::difference_4:
      return packed_sum(form, in);
    case Op::reverse_bits:
      for (int bit = 0; bit < width; ++bit) gathered = gathered << 1 | (a >> bit & 1);
      return gathered;
    case Op::pack:
      for (int part = 0; part < form.input_count; ++part)
        gathered |= (in[part] & low_bits(width / form.input_count)) << part * width / form.input_count;
      return gathered;
    case Op::extract:
      return extended(in[0] >> form.offset % 64, form.type);
    case Op::select:
      return in[2] != 0 ? in[0] : in[1];
    case Op::widen_shared_address:
      return from_short_address(static_cast<std::uint32_t>(a));
    case Op::narrow_shared_address:
      return to_short_address(a);
    default:
      return a;
  }
}

template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

template <class Real>
Real flushed(Real value, const Instruction& form) {
  return sizeof(Real) == 4 && form.flushes && std::fpclassify(value) == FP_SUBNORMAL
             ? std::copysign(Real{0}, value)
             : value;
}

template <class Real>
Real real_value(Bits bits, const Instruction& form) {
  return flushed(std::bit_cast<Real>(static_cast<BitsOf<Real>>(bits)), form);
}

template <class Real>
Bits real_result(Real value, const Instruction& form) {
  if (form.saturates) value = value > 0 ? std::min(value, Real{1}) : 0;
  return std::bit_cast<BitsOf<Real>>(flushed(value, form));
}

// A NaN gives way to the other value, and -0 is less than 0.
template <class Real>
Real extreme(Real a, Real b, bool least) {
  if (a == b) return std::signbit(a) == least ? a : b;
  if (std::isnan(a) || std::isnan(b)) return std::isnan(a) ? b : a;  // std::fmin keeps a signalling one
  return least ? std::min(a, b) : std::max(a, b);
}

template <class Real>
bool is_of_class(Real value, Mode mode) {
  switch (mode) {
    case Mode::finite:
      return std::isfinite(value);
    case Mode::infinite:
      return std::isinf(value);
    case Mode::not_a_number:
      return std::isnan(value);
    case Mode::normal:
      return std::isnormal(value) || value == 0;
    case Mode::subnormal:
      return std::fpclassify(value) == FP_SUBNORMAL;
    default:
      return !std::isnan(value);
  }
}

// The GPU's approximate functions are exact here.
template <class Real>
std::optional<Bits> real_arithmetic(const Instruction& form, const Inputs& in) {
  const Real a = real_value<Real>(in[0], form);
  const Real b = real_value<Real>(in[1], form);
  const auto result = [&](Real value) { return real_result(value, form); };
  switch (form.op) {
    case Op::add:
      return result(a + b);
    case Op::subtract:
      return result(a - b);
    case Op::multiply:
      return result(a * b);
    case Op::multiply_add:
      return result(std::fma(a, b, real_value<Real>(in[2], form)));
    case Op::divide:
      return result(a / b);
    case Op::absolute:
      return result(std::abs(a));
    case Op::negate:
      return result(-a);
    case Op::minimum:
    case Op::maximum:
      return result(extreme(a, b, form.op == Op::minimum));
    case Op::copy_sign:
      return result(std::copysign(b, a));
    case Op::reciprocal:
      return result(1 / a);
    case Op::square_root:
      return result(std::sqrt(a));
    case Op::reciprocal_root:
      return result(static_cast<Real>(1 / std::sqrt(double{a})));
    case Op::sine:
      return result(std::sin(a));
    case Op::cosine:
      return result(std::cos(a));
    case Op::log_2:
      return result(std::log2(a));
    case Op::exp_2:
      return result(std::exp2(a));
    case Op::hyperbolic_tangent:
      return result(std::tanh(a));
    case Op::classify:
      return is_of_class(a, form.mode);
    case Op::compare:
      return std::isunordered(a, b) ? form.unordered : compares(form.mode, a, b);
    default:
      return std::nullopt;
  }
}

Bits whole_from_real(double value, const Instruction& form) {
  if (std::isnan(value))
    return form.source_type == Type::f32 && bits_of(form.type) < 64
               ? 0
               : extended(Bits{1} << (bits_of(form.type) - 1), form.type);
  return saturated(static_cast<Whole>(std::clamp(value, -1e20, 1e20)), form.type);
}

template <class Value>
Bits real_from(Value value, const Instruction& form) {
  return form.type == Type::f32 ? real_result(static_cast<float>(value), form)
                                : real_result(static_cast<double>(value), form);
}

Bits converted(const Instruction& form, Bits bits) {
  const Type from = form.source_type;
  if (is_real(from)) {
    double value = from == Type::f32 ? real_value<float>(bits, form) : real_value<double>(bits, form);
    if (form.to_whole) value = std::nearbyint(value);
    return is_real(form.type) ? real_from(value, form) : whole_from_real(value, form);
  }
  bits = extended(bits, from);
  if (is_real(form.type))
    return is_signed(from) ? real_from(static_cast<std::int64_t>(bits), form) : real_from(bits, form);
  return form.saturates ? saturated(whole_value(bits, from), form.type) : extended(bits, form.type);
}

// It is not inlined, so that no arithmetic moves past a change of the rounding.
[[gnu::noinline]] Bits compute_lane(const Instruction& form, const Inputs& in) {
  if (form.op == Op::convert) return converted(form, in[0]);
  std::optional<Bits> result;
  if (is_real(form.type)) {
    result = form.type == Type::f32 ? real_arithmetic<float>(form, in) : real_arithmetic<double>(form, in);
  } else {
    result = whole_arithmetic(form, in);
  }
  return result ? *result : bit_arithmetic(form, in);
}

}  // namespace

void compute_by_lane(const Instruction& instruction, Registers& registers, LaneMask mask) {
  constexpr std::array roundings{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD};
  const bool is_directed = instruction.rounding != Rounding::nearest;
  if (is_directed) std::fesetround(roundings[static_cast<int>(instruction.rounding)]);
  const std::array in{registers.read_any(instruction.in[0]), registers.read_any(instruction.in[1]),
                      registers.read_any(instruction.in[2]), registers.read_any(instruction.in[3])};
  Lanes<Bits> results{};
  for_each_lane(mask, [&](int lane) {
    results[lane] = compute_lane(instruction, {in[0][lane], in[1][lane], in[2][lane], in[3][lane]});
  });
  registers.write_any(instruction.out[0], results, mask);
  if (is_directed) std::fesetround(FE_TONEAREST);
}

std::uint64_t atomic_result(const Instruction& instruction, std::uint64_t old, std::uint64_t operand,
                            std::uint64_t replacement) {
  // Only the adder of global memory flushes.
  const auto by = [&](Op op) {
    return compute_lane({.op = op, .type = instruction.type, .flushes = instruction.space != Space::shared},
                        {old, operand});
  };
  old = extended(old, instruction.type);
  operand = extended(operand, instruction.type);
  switch (instruction.mode) {
    case Mode::add:
      return is_real(instruction.type) ? by(Op::add) : old + operand;
    case Mode::minimum:
      return by(Op::minimum);
    case Mode::maximum:
      return by(Op::maximum);
    case Mode::increment:
      return old >= operand ? 0 : old + 1;
    case Mode::decrement:
      return old == 0 || old > operand ? operand : old - 1;
    case Mode::bit_and:
      return old & operand;
    case Mode::bit_or:
      return old | operand;
    case Mode::bit_xor:
      return old ^ operand;
    case Mode::compare_and_swap:
      return old == operand ? replacement : old;
    default:
      return operand;
  }
}

}  // namespace ks::workbench

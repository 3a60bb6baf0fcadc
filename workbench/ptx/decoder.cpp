#include "workbench/ptx/decoder.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/error.h"
#include "core/base/text.h"

namespace ks::workbench {
namespace {

template <class Value>
using Names = std::map<std::string_view, Value>;

// An instruction with one result. Its letters give the inputs' types: t for the instruction's own, u for 32
// bits, p for a predicate, w for the result's, and s for the source type.
struct PlainForm {
  Op op;
  std::string_view inputs;
};

const Names<PlainForm>& plain_forms() {
  using enum Op;
  static const Names<PlainForm> forms{{"add", {add, "tt"}},
                                      {"sub", {subtract, "tt"}},
                                      {"mul", {multiply, "tt"}},
                                      {"mad", {multiply_add, "ttw"}},
                                      {"fma", {multiply_add, "ttt"}},
                                      {"mul24", {multiply_24, "tt"}},
                                      {"mad24", {multiply_24, "ttt"}},
                                      {"div", {divide, "tt"}},
                                      {"rem", {remainder, "tt"}},
                                      {"abs", {absolute, "t"}},
                                      {"neg", {negate, "t"}},
                                      {"min", {minimum, "tt"}},
                                      {"max", {maximum, "tt"}},
                                      {"sad", {sum_of_difference, "ttt"}},
                                      {"and", {bit_and, "tt"}},
                                      {"or", {bit_or, "tt"}},
                                      {"xor", {bit_xor, "tt"}},
                                      {"not", {bit_not, "t"}},
                                      {"lop3", {logic_table, "tttu"}},
                                      {"shl", {shift_left, "tu"}},
                                      {"shr", {shift_right, "tu"}},
                                      {"shf", {funnel_shift, "ttu"}},
                                      {"prmt", {permute, "ttt"}},
                                      {"popc", {count_bits, "t"}},
                                      {"clz", {count_leading_zeros, "t"}},
                                      {"bfind", {find_top_bit, "t"}},
                                      {"brev", {reverse_bits, "t"}},
                                      {"bfe", {extract_field, "tuu"}},
                                      {"bfi", {insert_field, "ttuu"}},
                                      {"dp4a", {dot_4, "uuu"}},
                                      {"dp2a", {dot_2, "uuu"}},
                                      {"vabsdiff4", {difference_4, "uuu"}},
                                      {"selp", {select, "ttp"}},
                                      {"testp", {classify, "t"}},
                                      {"copysign", {copy_sign, "tt"}},
                                      {"cvt", {convert, "s"}},
                                      {"rcp", {reciprocal, "t"}},
                                      {"sqrt", {square_root, "t"}},
                                      {"rsqrt", {reciprocal_root, "t"}},
                                      {"sin", {sine, "t"}},
                                      {"cos", {cosine, "t"}},
                                      {"lg2", {log_2, "t"}},
                                      {"ex2", {exp_2, "t"}},
                                      {"tanh", {hyperbolic_tangent, "t"}},
                                      {"isspacep", {is_in_space, "u"}},
                                      {"activemask", {active_mask, ""}}};
  return forms;
}

const Names<Mode>& mode_names() {
  using enum Mode;
  static const Names<Mode> modes{{"lo", low},
                                 {"hi", high},
                                 {"wide", wide},
                                 {"add", add},
                                 {"min", minimum},
                                 {"max", maximum},
                                 {"inc", increment},
                                 {"dec", decrement},
                                 {"and", bit_and},
                                 {"or", bit_or},
                                 {"xor", bit_xor},
                                 {"exch", exchange},
                                 {"cas", compare_and_swap},
                                 {"up", up},
                                 {"down", down},
                                 {"bfly", butterfly},
                                 {"idx", index},
                                 {"all", all},
                                 {"any", any},
                                 {"uni", uniform},
                                 {"ballot", ballot},
                                 {"popc", count},
                                 {"l", left},
                                 {"r", right},
                                 {"shiftamt", shift_amount},
                                 {"finite", finite},
                                 {"infinite", infinite},
                                 {"notanumber", not_a_number},
                                 {"number", numbers},
                                 {"normal", normal},
                                 {"subnormal", subnormal}};
  return modes;
}

const Names<Mode>& comparison_names() {
  using enum Mode;
  static const Names<Mode> modes{{"eq", equal},   {"ne", unequal},  {"lt", less},     {"le", at_most},
                                 {"gt", greater}, {"ge", at_least}, {"lo", less},     {"ls", at_most},
                                 {"hi", greater}, {"hs", at_least}, {"num", numbers}, {"nan", none}};
  return modes;
}

// Modifiers about caches, scopes and precision, which change nothing here, and those that are looked up by
// name.
bool is_plain_modifier(std::string_view word) {
  static const std::set<std::string_view> words{
      "ca", "cg",     "cs",   "lu",   "cv",      "wb",   "wt", "nc", "weak", "cta", "gpu",  "sys", "gl",
      "sc", "approx", "full", "sync", "aligned", "wrap", "v2", "v4", "cc",   "to",  "warp", "red", "u"};
  return words.contains(word) || word.starts_with("L1") || word.starts_with("L2");
}

class StatementDecoder {
 public:
  StatementDecoder(const Statement& statement, const Instruction& base, Scope& scope, ProgramBuilder& builder)
      : statement_(statement),
        words_(split(statement.opcode, '.')),
        base_(base),
        form_(base),
        scope_(scope),
        builder_(builder) {}

  void decode() {
    using Step = void (StatementDecoder::*)();
    static const Names<Step> steps{
        {"mov", &StatementDecoder::move},          {"cvta", &StatementDecoder::convert_address},
        {"setp", &StatementDecoder::compare},      {"set", &StatementDecoder::compare},
        {"ld", &StatementDecoder::load},           {"ldu", &StatementDecoder::load},
        {"st", &StatementDecoder::store},          {"atom", &StatementDecoder::atomic},
        {"red", &StatementDecoder::atomic},        {"addc", &StatementDecoder::with_carry},
        {"subc", &StatementDecoder::with_carry},   {"madc", &StatementDecoder::with_carry},
        {"shfl", &StatementDecoder::across_warp},  {"vote", &StatementDecoder::across_warp},
        {"match", &StatementDecoder::across_warp}, {"bar", &StatementDecoder::barrier},
        {"barrier", &StatementDecoder::barrier}};
    static const Names<Op> bare{
        {"membar", Op::fence}, {"fence", Op::fence}, {"exit", Op::exit}, {"trap", Op::trap}};
    const std::string_view name = words_.at(0);
    if (name == "nanosleep" || name == "prefetch") return;
    if (bare.contains(name)) return emit(bare.at(name), {}, {});
    read_modifiers();
    if (steps.contains(name)) return (this->*steps.at(name))();
    if (!plain_forms().contains(name)) refuse();
    has("cc") ? with_carry() : plain(plain_forms().at(name));
  }

 private:
  [[noreturn]] void refuse() const {
    const bool is_texture = words_.front().starts_with("tex") || words_.front().starts_with("su");
    throw Error(
        fmt::format("the simulator does not run the instruction {}; {}", statement_.opcode,
                    is_texture && words_.front() != "sub"
                        ? "read the picture through its pointer, not as a texture"
                        : "write this line with ordinary operators and functions, or run it on a GPU"));
  }

  bool has(std::string_view word) const { return std::ranges::count(words_, word) > 0; }

  void read_modifiers() {
    static const Names<Space> spaces{
        {"global", Space::global},          {"shared", Space::shared},        {"shared::cta", Space::shared},
        {"const", Space::constant},         {"local", Space::local},          {"param", Space::parameter},
        {"param::entry", Space::parameter}, {"param::func", Space::parameter}};
    static const Names<Rounding> roundings{{"rn", Rounding::nearest},
                                           {"rz", Rounding::towards_zero},
                                           {"rm", Rounding::down},
                                           {"rp", Rounding::up}};
    const bool compares = words_.front().starts_with("set");
    bool has_type = false;
    for (const std::string_view word : std::span(words_).subspan(compares && words_.size() > 1 ? 2 : 1)) {
      if (const Type type = type_named(word); type != Type::none) {
        (std::exchange(has_type, true) ? form_.source_type : form_.type) = type;
      } else if (mode_names().contains(word)) {
        form_.mode = mode_names().at(word);
      } else if (spaces.contains(word)) {
        form_.space = spaces.at(word);
      } else if (roundings.contains(word.substr(0, 2)) && (word.size() == 2 || word.substr(2) == "i")) {
        form_.rounding = roundings.at(word.substr(0, 2));
        form_.to_whole = word.size() == 3;
      } else if (word == "ftz" || word == "sat" || word == "clamp") {
        (word == "ftz" ? form_.flushes : form_.saturates) = true;
      } else if (word == "volatile" || word == "relaxed" || word == "acquire" || word == "release" ||
                 word == "acq_rel") {
        form_.is_volatile = true;
      } else if (!is_plain_modifier(word)) {
        refuse();
      }
    }
  }

  const Operand& operand(std::size_t index) const {
    if (index >= statement_.operands.size()) refuse();
    return statement_.operands[index];
  }
  // The values of {a, b} or a|b, or else the operand alone.
  std::span<const Operand> parts(std::size_t index) const {
    const Operand& whole = operand(index);
    if (whole.kind != Operand::Kind::list) return {&whole, 1};
    if (whole.parts.empty() || whole.parts.size() > 4 || whole.parts.size() == 3) refuse();
    return whole.parts;
  }
  Reg input(const Operand& from, Type type) { return scope_.source(from, type, base_.line); }
  Reg input(std::size_t index, Type type) { return input(operand(index), type); }
  Reg output(std::size_t index = 0) { return scope_.destination(operand(index)); }
  std::vector<Reg> outputs() {
    std::vector<Reg> all;
    for (const Operand& part : parts(0)) all.push_back(scope_.destination(part));
    return all;
  }
  Reg temporary(Type type = Type::u32) { return builder_.new_register(bits_of(type) == 64); }

  void emit(Op op, const std::vector<Reg>& to, const std::vector<Reg>& from) {
    form_.op = op;
    builder_.emit(form_, to, from);
  }
  // A part of a statement that takes several instructions, without the statement's modifiers.
  Reg emit_part(Op op, Type type, Reg to, std::initializer_list<Reg> from, std::uint64_t offset = 0) {
    Instruction part = base_;
    part.op = op;
    part.type = type;
    part.offset = offset;
    builder_.emit(part, {to}, from);
    return to;
  }

  void plain(const PlainForm& form) {
    if (statement_.operands.size() != form.inputs.size() + 1) refuse();
    std::vector<Reg> from;
    for (const char letter : form.inputs) {
      Type type = letter == 'u' ? Type::u32 : form_.type;
      if (letter == 'p') type = Type::pred;
      if (letter == 's') type = form_.source_type;
      if (letter == 'w' && form_.mode == Mode::wide && bits_of(type) == 32) type = Type::u64;
      from.push_back(input(from.size() + 1, type));
    }
    if (form.op == Op::difference_4 && (form_.type != Type::u32 || has("s32"))) refuse();
    emit(form.op, {output()}, from);
  }

  void move() {
    const int bits = bits_of(form_.type);
    if (operand(0).kind == Operand::Kind::list) {
      const Reg whole = input(1, form_.type);
      const std::vector<Reg> to = outputs();
      for (std::size_t i = 0; i < to.size(); ++i)
        emit_part(Op::extract, form_.type, to[i], {whole}, i * bits / to.size());
    } else if (operand(1).kind == Operand::Kind::list) {
      std::vector<Reg> from;
      for (const Operand& part : parts(1)) from.push_back(input(part, Type::u32));
      emit(Op::pack, {output()}, from);
    } else if (operand(1).name.starts_with("%clock") || operand(1).name == "%globaltimer") {
      emit(Op::clock, {output()}, {});
    } else {
      emit(Op::move, {output()}, {input(1, form_.type)});
    }
  }

  // Only shared memory has addresses of its own.
  void convert_address() {
    const Op shared = has("to") ? Op::narrow_shared_address : Op::widen_shared_address;
    emit(form_.space == Space::shared ? shared : Op::move, {output()}, {input(1, form_.type)});
  }

  void compare() {
    const bool gives_number = words_.front() == "set";
    const Type result_type = form_.type;
    if (gives_number) form_.type = form_.source_type;
    const Mode combination = form_.mode;
    const std::string_view name = words_.size() > 1 ? words_[1] : "";
    form_.unordered = name == "nan" || (name.size() == 3 && name.ends_with('u'));
    const auto found = comparison_names().find(name.ends_with('u') ? name.substr(0, 2) : name);
    if (found == comparison_names().end()) refuse();
    form_.mode = found->second;
    const std::vector<Reg> to = outputs();
    const bool is_plain = !gives_number && combination == Mode::none && to.size() == 1;
    const Reg holds = is_plain ? to.front() : temporary();
    emit(Op::compare, {holds}, {input(1, form_.type), input(2, form_.type)});
    // The third operand may also be the first result, so it is copied before that is written.
    const Reg third = combination == Mode::none
                          ? holds
                          : emit_part(Op::bit_or, Type::pred, temporary(),
                                      {input(3, Type::pred), builder_.constant(0, false)});
    for (std::size_t i = 0; i < to.size() && !is_plain; ++i) {
      Reg value = i == 0 ? holds : emit_part(Op::bit_not, Type::pred, temporary(), {holds});
      if (combination != Mode::none) {
        const Op either = combination == Mode::bit_or ? Op::bit_or : Op::bit_xor;
        value = emit_part(combination == Mode::bit_and ? Op::bit_and : either, Type::pred, temporary(),
                          {value, third});
      }
      const std::uint32_t number = result_type == Type::f32 ? 0x3F80'0000 : UINT32_MAX;
      emit_part(Op::select, Type::u32, to[i],
                {builder_.constant(gives_number ? number : 1, false), builder_.constant(0, false), value});
    }
  }

  void with_carry() {
    const std::string_view name = words_.front();
    const bool subtracts = name.starts_with("sub");
    Reg one = input(1, form_.type);
    Reg other = input(2, form_.type);
    if (name.starts_with("mad")) {
      const Reg product = temporary(form_.type);
      emit(Op::multiply, {product}, {one, other});
      one = product;
      other = input(3, form_.type);
    }
    const Reg carry = name.ends_with('c') ? builder_.carry() : builder_.constant(0, false);
    const Reg next = emit_part(subtracts ? Op::borrow_of_subtract : Op::carry_of_add, form_.type, temporary(),
                               {one, other, carry});
    emit_part(subtracts ? Op::subtract_with_borrow : Op::add_with_carry, form_.type, output(),
              {one, other, carry});
    if (has("cc")) emit_part(Op::move, Type::u32, builder_.carry(), {next});
  }

  Reg address(std::size_t index) {
    if (operand(index).kind != Operand::Kind::address) refuse();
    form_.offset = operand(index).number;
    return input(index, Type::u64);
  }

  // The register that stands for a parameter, if the operand names one whole.
  std::optional<Reg> parameter_register(std::size_t index) {
    if (form_.space != Space::parameter || operand(index).name.empty()) return std::nullopt;
    const Scope::Binding binding = scope_.find(operand(index).name);
    return binding.variable != nullptr && binding.reg != Reg{} ? std::optional(binding.reg) : std::nullopt;
  }

  void load() {
    const std::optional<Reg> parameter = parameter_register(1);
    if (!parameter) return emit(Op::load, outputs(), {address(1)});
    std::uint64_t bit = 8 * operand(1).number;
    for (const Reg to : outputs()) {
      const bool is_whole = bit == 0 && bits_of(form_.type) == (to.wide ? 64 : 32);
      emit_part(is_whole ? Op::move : Op::extract, form_.type, to, {*parameter}, bit);
      bit += bits_of(form_.type);
    }
  }

  void store() {
    std::vector<Reg> from{Reg{}};
    for (const Operand& part : parts(1)) from.push_back(input(part, form_.type));
    if (const std::optional<Reg> parameter = parameter_register(0)) {
      if (from.size() != 2 || operand(0).number != 0) refuse();
      emit_part(Op::move, form_.type, *parameter, {from.back()});
      return;
    }
    from.front() = address(0);
    emit(Op::store, {}, from);
  }

  void atomic() {
    const std::size_t first = words_.front() == "red" ? 0 : 1;
    if (form_.mode < Mode::add || form_.mode > Mode::compare_and_swap) refuse();
    std::vector<Reg> from{address(first), input(first + 1, form_.type)};
    if (form_.mode == Mode::compare_and_swap) from.push_back(input(first + 2, form_.type));
    emit(Op::atomic, first == 0 ? std::vector<Reg>() : std::vector{output()}, from);
  }

  // The lanes that take part come last.
  void across_warp() {
    static const Names<Op> ops{{"shfl", Op::shuffle}, {"vote", Op::vote}, {"match", Op::match}};
    const Op op = ops.at(words_.front());
    if (!has("sync") || statement_.operands.size() != (op == Op::shuffle ? 5 : 3)) refuse();
    std::vector<Reg> from{input(1, op == Op::vote ? Type::pred : form_.type)};
    while (from.size() + 1 < statement_.operands.size()) from.push_back(input(from.size() + 1, Type::u32));
    emit(op, outputs(), from);
  }

  // A barrier for only a part of a block has one more operand, and is refused.
  void barrier() {
    if (has("warp")) return emit(Op::warp_barrier, {}, {input(0, Type::u32)});
    if (statement_.operands.size() != (has("red") ? 3 : 1)) refuse();
    has("red") ? emit(Op::barrier, {output()}, {input(2, Type::pred)}) : emit(Op::barrier, {}, {});
  }

  const Statement& statement_;
  std::vector<std::string_view> words_;
  const Instruction& base_;
  Instruction form_;
  Scope& scope_;
  ProgramBuilder& builder_;
};

}  // namespace

void decode_statement(const Statement& statement, const Instruction& base, Scope& scope,
                      ProgramBuilder& builder) {
  StatementDecoder(statement, base, scope, builder).decode();
}

}  // namespace ks::workbench

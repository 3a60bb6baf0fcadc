#include "workbench/ptx/module.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <span>

#include "workbench/model/diagnostic.h"
#include "workbench/ptx/debug_info.h"
#include "workbench/ptx/tokens.h"

namespace ks::workbench {
namespace {

constexpr std::uint64_t max_variable_bytes = std::uint64_t{256} << 20;

std::optional<Space> space_named(std::string_view word) {
  static const std::map<std::string_view, Space> spaces{{".global", Space::global},
                                                        {".shared", Space::shared},
                                                        {".const", Space::constant},
                                                        {".local", Space::local},
                                                        {".param", Space::parameter}};
  const auto found = spaces.find(word);
  return found == spaces.end() ? std::nullopt : std::optional(found->second);
}

// The last part of a mangled name, such as "tile" in _ZZ4blurPhE4tile.
std::string plain_name(const std::string& symbol) {
  for (std::size_t length = 1; symbol.starts_with("_Z") && length < symbol.size(); ++length) {
    const std::size_t start = symbol.size() - length;
    if (std::string_view(symbol).substr(0, start).ends_with(std::to_string(length)))
      return symbol.substr(start);
  }
  return symbol.starts_with("__local_depot") ? "a local array" : symbol;
}

// The files are listed after the code that refers to them.
std::uint64_t number_of_file(std::string_view text, std::string_view name) {
  for (std::size_t at = text.find(".file"); at != std::string_view::npos; at = text.find(".file", at + 1)) {
    Tokens tokens(text.substr(at));
    if (!tokens.take_if(".file") || !tokens.at_number()) continue;
    const std::uint64_t number = tokens.take_number();
    for (const char before : {'"', '/', '\\'}) {
      if (tokens.peek().ends_with(fmt::format("{}{}\"", before, name))) return number;
    }
  }
  return 0;
}

class PtxParser {
 public:
  PtxParser(std::string_view text, std::string_view main_file)
      : tokens_(text), main_file_(number_of_file(text, main_file)) {}

  Module parse() {
    try {
      while (!tokens_.peek().empty()) parse_top_level();
    } catch (const Error& error) {
      throw SourceError(line_, error.what());
    }
    describe_variables(module_, sections_[".debug_abbrev"], sections_[".debug_info"]);
    return std::move(module_);
  }

 private:
  using Place = std::array<std::uint64_t, 3>;  // file, line and column
  struct Braces {
    std::size_t first_statement = 0;
    std::map<std::string, std::string> names{};
  };

  void parse_top_level() {
    const bool is_extern = tokens_.take_if(".extern");
    const std::string_view word = tokens_.take();
    if (word == ".entry" || word == ".func") {
      parse_function(word == ".entry");
    } else if (const std::optional<Space> space = space_named(word)) {
      if (space == Space::local || space == Space::parameter) tokens_.refuse();
      module_.variables.push_back(parse_variable(*space));
      module_.variables.back().is_dynamic = is_extern && space == Space::shared;
      tokens_.expect(";");
    } else if (word == ".section") {
      parse_section();
    }
    // Anything else is about versions, files or linking.
  }

  void parse_section() {
    DebugSection& section = sections_[std::string(tokens_.take())];
    tokens_.expect("{");
    int bytes = 1;
    while (!tokens_.take_if("}")) {
      if (const Type type = type_named(tokens_.peek().substr(tokens_.peek().starts_with('.') ? 1 : 0));
          type != Type::none) {
        bytes = bits_of(type) / 8;
        tokens_.take();
      } else if (tokens_.at_number()) {
        append_bytes(section.bytes, tokens_.take_number(), bytes);
      } else if (const std::string_view symbol = tokens_.take(); symbol != "," && !tokens_.take_if(":")) {
        section.symbols[section.bytes.size()] = symbol;
        if (tokens_.take_if("+")) tokens_.take();
        append_bytes(section.bytes, 0, bytes);
      }
    }
  }

  static void append_bytes(std::string& to, std::uint64_t value, int count) {
    for (int i = 0; i < count; ++i) to += static_cast<char>(value >> 8 * i);
  }

  Variable parse_variable(Space space) {
    Variable variable;
    std::uint64_t count = 1;
    while (tokens_.peek().starts_with('.')) {
      const std::string_view word = tokens_.take().substr(1);
      if (word == "align") variable.alignment = std::clamp<std::uint64_t>(tokens_.take_number(), 1, 1024);
      if (word == "attribute") tokens_.skip_past(")");
      if (word == "v2" || word == "v4") count = word[1] - '0';
      if (type_named(word) != Type::none) variable.type = type_named(word);
    }
    variable.symbol = tokens_.take();
    const std::uint32_t element = bits_of(variable.type) / 8;
    while (tokens_.take_if("[")) {
      variable.is_array = true;
      count *= tokens_.peek() == "]" ? 0 : std::min(tokens_.take_number(), max_variable_bytes + 1);
      tokens_.expect("]");
      if (count * element > max_variable_bytes)
        throw Error(fmt::format("{} is past the limit of {} MB for an array", plain_name(variable.symbol),
                                max_variable_bytes >> 20));
    }
    variable.alignment = std::max(variable.alignment, element);
    variable.info = {plain_name(variable.symbol), space, static_cast<std::uint32_t>(count * element),
                     element};
    if (variable.is_array) variable.info.sides = {variable.info.bytes / element};
    if (tokens_.take_if("=")) parse_initial_values(variable);
    return variable;
  }

  void parse_initial_values(Variable& variable) {
    const int bytes = bits_of(variable.type) / 8;
    while (tokens_.peek() != ";") {
      if (tokens_.take_if("{") || tokens_.take_if("}") || tokens_.take_if(",")) continue;
      const auto place = static_cast<std::uint32_t>(variable.initial.size());
      if (place + bytes > variable.info.bytes) tokens_.refuse();
      if (tokens_.at_number()) {
        append_bytes(variable.initial, tokens_.take_number(), bytes);
        continue;
      }
      const bool is_generic = tokens_.take_if("generic") && tokens_.take_if("(");
      const std::string target(tokens_.take());
      if (is_generic) tokens_.expect(")");
      if (bytes != 8) tokens_.refuse();
      variable.pointers.push_back({place, target, tokens_.take_if("+") ? tokens_.take_number() : 0});
      append_bytes(variable.initial, 0, bytes);
    }
  }

  std::vector<Variable> parse_parameters() {
    std::vector<Variable> parameters;
    if (!tokens_.take_if("(")) return parameters;
    while (!tokens_.take_if(")")) {
      tokens_.expect(".param");
      parameters.push_back(parse_variable(Space::parameter));
      tokens_.take_if(",");
    }
    return parameters;
  }

  void parse_function(bool is_kernel) {
    Function function{.is_kernel = is_kernel, .results = parse_parameters()};
    const std::string name(tokens_.take());
    function.parameters = parse_parameters();
    while (tokens_.peek() != "{") {
      if (tokens_.take() == ";") return;  // only declared
    }
    line_ = 0;
    do {
      parse_statement(function);
      if (function.line == 0) function.line = line_;
    } while (!scopes_.empty());
    module_.functions[name] = std::move(function);
  }

  void parse_statement(Function& function) {
    const std::string_view word = tokens_.take();
    if (word == "{") {
      if (scopes_.size() > 100) tokens_.refuse();
      scopes_.push_back({.first_statement = function.statements.size()});
    } else if (word == "}") {
      close_scope(function);
    } else if (word == ".loc") {
      parse_location();
    } else if (word.starts_with(".reg")) {
      parse_registers(function, word.size() > 4 ? word.substr(4) : tokens_.take());
    } else if (const std::optional<Space> space = space_named(word)) {
      Variable variable = parse_variable(*space);
      variable.symbol = declared(variable.symbol);
      (space == Space::local || space == Space::parameter ? function.variables : module_.variables)
          .push_back(std::move(variable));
      tokens_.expect(";");
    } else if (word.starts_with('.')) {
      tokens_.skip_past(";");
    } else if (tokens_.take_if(":")) {
      function.labels[declared(std::string(word))] = function.statements.size();
    } else {
      function.statements.push_back(parse_instruction(word));
    }
  }

  // A branch may come before its label.
  void close_scope(Function& function) {
    const Braces& scope = scopes_.back();
    for (Statement& statement : std::span(function.statements).subspan(scope.first_statement)) {
      if (!statement.opcode.starts_with("bra") || statement.operands.empty()) continue;
      std::string& label = statement.operands.front().name;
      if (const auto found = scope.names.find(label); found != scope.names.end()) label = found->second;
    }
    scopes_.pop_back();
  }

  // Code from another file counts for the line of the kernel's own file into which it was inlined.
  void parse_location() {
    const auto take_place = [this] {
      return Place{tokens_.take_number(), tokens_.take_number(), tokens_.take_number()};
    };
    const auto own_line = [this](const Place& place) {
      return place[0] == main_file_ ? static_cast<int>(place[1] % 65536) : 0;
    };
    const Place place = take_place();
    int line = own_line(place);
    if (tokens_.take_if(",")) {
      tokens_.skip_past("inlined_at");
      const Place caller = take_place();
      if (line == 0 && place[1] != 0)
        line = caller[0] == main_file_ ? own_line(caller) : inlined_lines_[caller];
      inlined_lines_[place] = line;
    }
    if (line != 0) line_ = line;
  }

  void parse_registers(Function& function, std::string_view type_word) {
    const Type type = type_word.starts_with('.') ? type_named(type_word.substr(1)) : Type::none;
    do {
      std::string name(tokens_.take());
      if (tokens_.take_if("<")) {
        name += '<';
        tokens_.skip_past(">");
      } else {
        name = declared(name);
      }
      function.registers[name] = type;
    } while (tokens_.take_if(","));
    tokens_.expect(";");
  }

  // A name within braces is made unique, so that later steps need no scopes.
  std::string declared(const std::string& name) {
    return scopes_.size() == 1 ? name
                               : scopes_.back().names[name] = fmt::format("{}#{}#", name, ++inner_names_);
  }

  std::string resolved(std::string_view word) const {
    std::string name(word);
    for (const auto& scope : std::views::reverse(scopes_)) {
      if (const auto found = scope.names.find(name); found != scope.names.end()) return found->second;
    }
    return name;
  }

  Statement parse_instruction(std::string_view first) {
    Statement statement{.opcode = std::string(first), .line = line_};
    if (first == "@") {
      statement.guard = parse_simple_operand();
      statement.opcode = tokens_.take();
    }
    while (!tokens_.take_if(";")) {
      statement.operands.push_back(parse_operand());
      if (tokens_.peek() != ";") tokens_.expect(",");
    }
    return statement;
  }

  Operand parse_operand() {
    if (tokens_.take_if("[")) {
      Operand address = parse_simple_operand();
      address.kind = Operand::Kind::address;
      tokens_.skip_past("]");  // a texture's has more, and its instruction is refused by name
      return address;
    }
    Operand list{.kind = Operand::Kind::list};
    if (tokens_.take_if("{") || tokens_.take_if("(")) {
      while (!tokens_.take_if("}") && !tokens_.take_if(")")) {
        list.parts.push_back(parse_simple_operand());
        tokens_.take_if(",");
      }
      return list;
    }
    Operand operand = parse_simple_operand();
    if (!tokens_.take_if("|")) return operand;
    list.parts = {operand, parse_simple_operand()};
    return list;
  }

  Operand parse_simple_operand() {
    if (tokens_.at_number()) {
      Operand number{.kind = Operand::Kind::whole};
      if (tokens_.peek().starts_with("0f") || tokens_.peek().starts_with("0F"))
        number.kind = Operand::Kind::f32;
      if (tokens_.peek().starts_with("0d") || tokens_.peek().starts_with("0D"))
        number.kind = Operand::Kind::f64;
      number.number = tokens_.take_number();
      return number;
    }
    Operand operand{.negated = tokens_.take_if("!")};
    operand.name = resolved(tokens_.take());
    if (tokens_.take_if("+") || tokens_.peek() == "-") operand.number = tokens_.take_number();
    return operand;
  }

  Tokens tokens_;
  std::uint64_t main_file_;
  Module module_;
  std::map<std::string, DebugSection> sections_;
  std::vector<Braces> scopes_;
  std::map<Place, int> inlined_lines_;
  int inner_names_ = 0;
  int line_ = 0;
};

}  // namespace

Type type_named(std::string_view name) {
  using enum Type;
  static const std::map<std::string_view, Type> types{
      {"pred", pred}, {"b8", u8},   {"b16", u16}, {"b32", u32}, {"b64", u64},
      {"u8", u8},     {"u16", u16}, {"u32", u32}, {"u64", u64}, {"s8", s8},
      {"s16", s16},   {"s32", s32}, {"s64", s64}, {"f32", f32}, {"f64", f64}};
  const auto found = types.find(name);
  return found == types.end() ? none : found->second;
}

Module parse_ptx(std::string_view text, std::string_view main_file) {
  return PtxParser(text, main_file).parse();
}

}  // namespace ks::workbench

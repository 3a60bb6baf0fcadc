#include "workbench/ptx/debug_info.h"

#include <algorithm>

#include "core/base/bytes.h"

namespace ks::workbench {
namespace {

// DWARF's numbers.
namespace dwarf {
constexpr std::uint64_t array_type = 0x01, subrange_type = 0x21, base_type = 0x24, pointer_type = 0x0F;
constexpr std::uint64_t location = 0x02, name = 0x03, byte_size = 0x0B, upper_bound = 0x2F, count = 0x37,
                        encoding = 0x3E, type = 0x49;
constexpr std::uint64_t address_operation = 0x03, plus_operation = 0x23;
constexpr std::uint64_t real_encoding = 4, signed_encoding = 5, signed_char_encoding = 6;
}  // namespace dwarf

class DwarfCursor {
 public:
  explicit DwarfCursor(std::string_view bytes) : bytes_(bytes) {}

  std::size_t place() const { return place_; }
  bool at_end() const { return place_ >= bytes_.size(); }
  void give_up() { place_ = bytes_.size(); }
  std::string_view take(std::size_t count) {
    const std::string_view taken = bytes_.substr(place_, count);
    place_ += taken.size();
    return taken;
  }
  std::uint64_t fixed(std::size_t count) { return unsigned_in(take(count), false); }
  std::uint64_t variable_length() {
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const std::uint64_t byte = fixed(1);
      value |= (byte & 127) << shift;
      if (byte < 128) break;
    }
    return value;
  }
  std::string_view text() {
    const std::string_view taken = take(bytes_.find('\0', place_) - place_);
    take(1);
    return taken;
  }

 private:
  std::string_view bytes_;
  std::size_t place_ = 0;
};

struct Abbreviation {
  std::uint64_t tag = 0;
  std::vector<std::pair<std::uint64_t, std::uint64_t>> attributes{};  // and their forms
};

struct DwarfEntry {
  std::uint64_t tag = 0;
  std::string_view name{};
  std::map<std::uint64_t, std::uint64_t> numbers{};
  std::size_t location = 0;  // where its expression begins
  std::string_view expression{};
  std::vector<std::uint32_t> sides{};

  std::uint64_t number(std::uint64_t attribute) const {
    return numbers.contains(attribute) ? numbers.at(attribute) : 0;
  }
};

using DwarfEntries = std::map<std::uint64_t, DwarfEntry>;

std::map<std::uint64_t, Abbreviation> read_abbreviations(DwarfCursor cursor) {
  std::map<std::uint64_t, Abbreviation> all;
  while (const std::uint64_t code = cursor.variable_length()) {
    Abbreviation& abbreviation = all[code] = {cursor.variable_length()};
    cursor.take(1);
    while (const std::uint64_t attribute = cursor.variable_length())
      abbreviation.attributes.emplace_back(attribute, cursor.variable_length());
    cursor.take(1);
  }
  return all;
}

void read_attribute(DwarfCursor& cursor, DwarfEntry& entry, std::uint64_t attribute, std::uint64_t form) {
  static const std::map<std::uint64_t, std::size_t> fixed_forms{{0x01, 8}, {0x05, 2}, {0x06, 4}, {0x07, 8},
                                                                {0x0B, 1}, {0x0C, 1}, {0x0E, 4}, {0x10, 8},
                                                                {0x13, 4}, {0x19, 0}};
  static const std::map<std::uint64_t, std::size_t> block_forms{{0x0A, 1}, {0x03, 2}, {0x04, 4}};
  if (fixed_forms.contains(form)) {
    entry.numbers[attribute] = cursor.fixed(fixed_forms.at(form));
  } else if (form == 0x0D || form == 0x0F) {
    entry.numbers[attribute] = cursor.variable_length();
  } else if (form == 0x08) {
    if (const std::string_view text = cursor.text(); attribute == dwarf::name) entry.name = text;
  } else if (block_forms.contains(form)) {
    const std::string_view block = cursor.take(cursor.fixed(block_forms.at(form)));
    if (attribute != dwarf::location) return;
    entry.expression = block;
    entry.location = cursor.place() - block.size();
  } else {
    cursor.give_up();
  }
}

DwarfEntries read_entries(DwarfCursor cursor, const std::map<std::uint64_t, Abbreviation>& abbreviations) {
  constexpr std::size_t unit_header_bytes = 11;
  cursor.take(unit_header_bytes);
  DwarfEntries entries;
  DwarfEntry* array = nullptr;
  while (!cursor.at_end()) {
    const std::size_t place = cursor.place();
    const std::uint64_t code = cursor.variable_length();
    if (code == 0) continue;
    if (!abbreviations.contains(code)) break;
    DwarfEntry& entry = entries[place] = {abbreviations.at(code).tag};
    for (const auto& [attribute, form] : abbreviations.at(code).attributes)
      read_attribute(cursor, entry, attribute, form);
    if (entry.tag == dwarf::array_type) array = &entry;
    if (entry.tag == dwarf::subrange_type && array != nullptr)
      array->sides.push_back(entry.numbers.contains(dwarf::upper_bound) ? entry.number(dwarf::upper_bound) + 1
                                                                        : entry.number(dwarf::count));
  }
  return entries;
}

// Follows the variable's type through arrays, typedefs and qualifiers to its element.
std::optional<ArrayInfo> shape_of(const DwarfEntry& variable, const DwarfEntries& entries) {
  ArrayInfo info{std::string(variable.name)};
  const DwarfEntry* entry = &variable;
  for (int depth = 0; depth < 16 && entries.contains(entry->number(dwarf::type)); ++depth) {
    entry = &entries.at(entry->number(dwarf::type));
    info.sides.insert(info.sides.end(), entry->sides.begin(), entry->sides.end());
    info.element_bytes = entry->tag == dwarf::pointer_type ? 8 : entry->number(dwarf::byte_size);
    if (info.element_bytes == 0 || entry->tag == dwarf::array_type) continue;
    const std::uint64_t encoding = entry->number(dwarf::encoding);
    if (entry->tag == dwarf::base_type) info.kind = ElementKind::whole;
    if (encoding == dwarf::signed_encoding || encoding == dwarf::signed_char_encoding)
      info.kind = ElementKind::signed_whole;
    if (encoding == dwarf::real_encoding) info.kind = ElementKind::real;
    std::uint64_t bytes = info.element_bytes;
    for (const std::uint32_t side : info.sides) bytes = std::min<std::uint64_t>(bytes * side, UINT32_MAX);
    info.bytes = bytes;
    return info;
  }
  return std::nullopt;
}

void describe(Variable& variable, ArrayInfo info, std::uint64_t offset) {
  info.space = variable.info.space;
  if (info.space == Space::local) {
    if (info.bytes == 0 || offset > variable.info.bytes || info.bytes > variable.info.bytes - offset) return;
    // Variables of different blocks may share a place, and the largest then bounds them all.
    ArrayInfo& part = variable.parts[offset];
    if (info.bytes > part.bytes) part = std::move(info);
  } else if (info.bytes == variable.info.bytes && (info.bytes > 0 || info.sides.size() == 1)) {
    variable.info = std::move(info);
  }
}

void describe_shared(Module& module, std::string_view name, std::optional<ArrayInfo> info) {
  if (!info) return;
  info->name = name;
  for (Variable& variable : module.variables) {
    if (variable.info.space == Space::shared && variable.info.name == name) describe(variable, *info, 0);
  }
}

}  // namespace

void describe_variables(Module& module, const DebugSection& abbreviations, const DebugSection& entries) {
  std::map<std::string, Variable*> variables;
  for (Variable& variable : module.variables) variables[variable.symbol] = &variable;
  for (auto& [name, function] : module.functions) {
    for (Variable& variable : function.variables) variables[variable.symbol] = &variable;
  }
  const DwarfEntries all =
      read_entries(DwarfCursor(entries.bytes), read_abbreviations(DwarfCursor(abbreviations.bytes)));
  for (const auto& [place, entry] : all) {
    if (entry.name.starts_with(shape_prefix) && all.contains(entry.number(dwarf::type))) {
      describe_shared(module, entry.name.substr(shape_prefix.size()),
                      shape_of(all.at(entry.number(dwarf::type)), all));
      continue;
    }
    DwarfCursor expression(entry.expression);
    const auto symbol = entries.symbols.find(entry.location + 1);
    if (expression.fixed(1) != dwarf::address_operation || symbol == entries.symbols.end() ||
        !variables.contains(symbol->second))
      continue;
    expression.take(8);
    const std::uint64_t offset =
        expression.fixed(1) == dwarf::plus_operation ? expression.variable_length() : 0;
    if (std::optional<ArrayInfo> info = shape_of(entry, all))
      describe(*variables.at(symbol->second), std::move(*info), offset);
  }
}

}  // namespace ks::workbench

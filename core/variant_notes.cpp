#include "core/variant_notes.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"

namespace ks {

VariantNotes find_notes(std::span<const NotesEntry> entries, std::string_view variant,
                        const Parameters& parameters, std::string_view (*source_at)(std::string_view path)) {
  const Operation& operation = parameters.operation();
  for (const NotesEntry& entry : entries) {
    if (entry.operation != operation.name || entry.variant != variant) continue;
    const auto is_chosen = [&](const Field& field) {
      return format_value(field, parameters.get(field)) == entry.choice;
    };
    if (!entry.choice.empty() && std::ranges::none_of(operation.fields, is_chosen)) continue;
    VariantNotes notes{entry.summary};
    for (const std::string_view path : entry.paths) notes.sources.push_back({path, source_at(path)});
    return notes;
  }
  throw Error(fmt::format("{} has no notes on {}", operation.name, variant));
}

}  // namespace ks

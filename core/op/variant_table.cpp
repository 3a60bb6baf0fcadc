#include "core/op/variant_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/op/variant.h"

namespace ks {
namespace {

using Summary = std::pair<std::string_view, std::string_view>;
constexpr std::array<Summary, 3> usual_summaries{{
    {"cpu-serial",
     "One thread works out the formula at each pixel in turn. Every other variant must give the same "
     "result."},
    {"cpu-threads",
     "The same loop, with a band of rows for each thread. No pixel's result depends on another's, so the "
     "threads never wait."},
    {"cuda-global",
     "One thread for each pixel works out the same formula. Every read goes to global memory, and only the "
     "caches spare the repeats."},
}};

VariantNotes find_notes(const VariantTable& table, std::string_view variant, const Parameters& parameters) {
  const Operation& operation = parameters.operation();
  for (const NotesRow& entry : table.notes) {
    if (entry.operation != operation.name || entry.variant != variant) continue;
    const auto is_chosen = [&](const Field& field) {
      return format_value(field, parameters.get(field)) == entry.choice;
    };
    if (!entry.choice.empty() && std::ranges::none_of(operation.fields, is_chosen)) continue;
    VariantNotes notes{std::string(entry.summary)};
    for (const std::string_view path : entry.paths)
      notes.sources.push_back({std::string(path), table.source_at(path)});
    return notes;
  }
  const auto* usual = std::ranges::find(usual_summaries, variant, &Summary::first);
  if (usual == usual_summaries.end())
    throw Error(fmt::format("{} has no notes on {}", operation.name, variant));
  VariantNotes notes{std::string(usual->second)};
  const bool on_gpu = table.backend.on_gpu;
  for (const std::string& path :
       {fmt::format("{}/textbook/{}.{}", on_gpu ? "gpu" : "cpu", operation.name, on_gpu ? "cu" : "cpp"),
        fmt::format("core/operations/{}.h", operation.name)})
    notes.sources.push_back({path, table.source_at(path)});
  return notes;
}

}  // namespace

std::vector<VariantRef> VariantTable::variants_of(std::string_view operation) const {
  std::vector<VariantRef> found;
  for (const VariantRow& row : rows) {
    if (row.operation != operation) continue;
    const auto describe = [this, &row](const Parameters& parameters) {
      return find_notes(*this, row.name, parameters);
    };
    found.push_back(std::make_shared<const Variant>(Variant{
        std::string(row.name), backend, row.kernel, row.make_tracker, row.only_if, row.plan, describe}));
  }
  return found;
}

}  // namespace ks

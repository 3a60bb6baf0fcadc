#include "core/op/variant_notes.h"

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

}  // namespace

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
    for (const std::string_view path : entry.paths)
      notes.sources.push_back({std::string(path), source_at(path)});
    return notes;
  }
  const auto* usual = std::ranges::find(usual_summaries, variant, &Summary::first);
  if (usual == usual_summaries.end())
    throw Error(fmt::format("{} has no notes on {}", operation.name, variant));
  VariantNotes notes{usual->second};
  const bool on_gpu = runs_on_gpu(variant);
  for (const std::string& path :
       {fmt::format("{}/textbook/{}.{}", on_gpu ? "gpu" : "cpu", operation.name, on_gpu ? "cu" : "cpp"),
        fmt::format("core/operations/{}.h", operation.name)})
    notes.sources.push_back({path, source_at(path)});
  return notes;
}

}  // namespace ks

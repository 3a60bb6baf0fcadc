#include "engine/run/variants.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "cpu/cpu.h"
#include "gpu/gpu.h"

namespace ks::engine {
namespace {

// As flags, with the defaults too: "--method robust".
std::string choices_in(const Parameters& parameters) {
  std::vector<std::string> flags;
  for (const Field& field : parameters.operation().fields) {
    if (!field.choices.empty())
      flags.push_back(fmt::format("--{} {}", field.name, format_value(field, parameters.get(field))));
  }
  return fmt::to_string(fmt::join(flags, " "));
}

}  // namespace

std::vector<const Operation*> without_auxiliaries(std::vector<const Operation*> chosen) {
  if (!std::ranges::all_of(chosen, &Operation::auxiliary))
    std::erase_if(chosen, [](const Operation* operation) { return operation->auxiliary; });
  return chosen;
}

std::vector<const Variant*> variants_of(const Operation& operation) {
  std::vector<const Variant*> found;
  for (const std::span<const Variant> list : {cpu::variants(), gpu::variants()}) {
    for (const Variant& variant : list) {
      if (variant.operation == operation.name) found.push_back(&variant);
    }
  }
  return found;
}

std::vector<const Variant*> variants_for(const Parameters& parameters) {
  std::vector<const Variant*> variants = variants_of(parameters.operation());
  std::erase_if(variants, [&](const Variant* variant) { return !variant->supports(parameters); });
  return variants;
}

std::vector<std::string_view> variant_names() {
  std::vector<std::string_view> names;
  for (const Operation* operation : operations()) {
    for (const Variant* variant : variants_of(*operation)) {
      if (std::ranges::count(names, variant->name) == 0) names.push_back(variant->name);
    }
  }
  return names;
}

std::string unavailable_reason(std::string_view variant_name) {
  return runs_on_gpu(variant_name) ? gpu::status().unavailable_reason : "";
}

std::vector<const Variant*> runnable_variants(const Parameters& parameters) {
  std::vector<const Variant*> variants = variants_for(parameters);
  std::erase_if(variants, [](const Variant* variant) { return !unavailable_reason(variant->name).empty(); });
  return variants;
}

const Variant& find_variant(const Operation& operation, std::string_view name) {
  std::vector<std::string_view> names;
  for (const Variant* variant : variants_of(operation)) {
    if (variant->name == name) return *variant;
    names.push_back(variant->name);
  }
  throw UsageError(
      fmt::format("{} has no variant '{}'; choose one of {}", operation.name, name, fmt::join(names, ", ")));
}

const Variant& fastest_variant(const Parameters& parameters, bool may_use_gpu) {
  std::vector<const Variant*> variants = variants_for(parameters);
  std::erase_if(variants,
                [&](const Variant* variant) { return !may_use_gpu && variant->memory() == Memory::device; });
  return *variants.back();
}

const Variant& choose_variant(const Parameters& parameters, std::string_view name) {
  if (name.empty()) return fastest_variant(parameters, gpu::status().available);
  const Variant& variant = find_variant(parameters.operation(), name);
  if (!variant.supports(parameters)) {
    std::vector<std::string_view> names;
    for (const Variant* other : variants_for(parameters)) names.push_back(other->name);
    throw UsageError(fmt::format("{} has no variant '{}' for {}; choose one of {}", variant.operation, name,
                                 choices_in(parameters), fmt::join(names, ", ")));
  }
  const std::string reason = unavailable_reason(name);
  if (!reason.empty()) {
    throw Error(fmt::format("{} cannot run: {}; use --variant {}", name, reason,
                            fastest_variant(parameters, false).name));
  }
  return variant;
}

VariantNotes notes_on(const Variant& variant, const Parameters& parameters) {
  return runs_on_gpu(variant.name) ? gpu::notes_on(variant, parameters) : cpu::notes_on(variant, parameters);
}

}  // namespace ks::engine

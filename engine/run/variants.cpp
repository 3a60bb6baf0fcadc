#include "engine/run/variants.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "core/base/error.h"
#include "core/operations/built_in.h"
#include "cpu/cpu.h"
#include "gpu/gpu.h"

namespace ks::engine {
namespace {

// The parameters' choices as flags, defaults included: "--method robust".
std::string choices_in(const Parameters& parameters) {
  std::vector<std::string> flags;
  for (const Field& field : parameters.operation().fields) {
    if (!field.choices.empty())
      flags.push_back(fmt::format("--{} {}", field.name, format_value(field, parameters.get(field))));
  }
  return fmt::to_string(fmt::join(flags, " "));
}

std::string names_of(const std::vector<VariantRef>& variants) {
  std::string names;
  for (const VariantRef& variant : variants) names += (names.empty() ? "" : ", ") + variant->name;
  return names;
}

}  // namespace

const Registry& built_in_registry() {
  static const Registry registry = [] {
    Registry all;
    for (Operation& operation : built_in_operations()) {
      operation.built_in = true;
      for (const VariantTable* table : {&cpu::variant_table(), &gpu::variant_table()})
        std::ranges::copy(table->variants_of(operation.name), std::back_inserter(operation.variants));
      all.add(make_operation(std::move(operation)));
    }
    return all;
  }();
  return registry;
}

std::vector<OperationRef> without_auxiliaries(std::vector<OperationRef> chosen) {
  const auto needs_naming = [](const OperationRef& operation) {
    return operation->auxiliary || operation->learns_from != MarkSort::none;
  };
  if (!std::ranges::all_of(chosen, needs_naming)) std::erase_if(chosen, needs_naming);
  return chosen;
}

std::vector<VariantRef> variants_by_name(const Registry& operations) {
  std::vector<VariantRef> found;
  for (const OperationRef& operation : operations.all()) {
    for (const VariantRef& variant : operation->variants) {
      if (std::ranges::count(found, variant->name, &Variant::name) == 0) found.push_back(variant);
    }
  }
  return found;
}

VariantRef find_variant(const Operation& operation, std::string_view name) {
  const auto found = std::ranges::find(operation.variants, name, &Variant::name);
  if (found != operation.variants.end()) return *found;
  throw UsageError(fmt::format("{} has no variant '{}'; choose one of {}", operation.name, name,
                               names_of(operation.variants)));
}

std::vector<VariantRef> variants_for(const Parameters& parameters) {
  std::vector<VariantRef> variants = parameters.operation().variants;
  std::erase_if(variants, [&](const VariantRef& variant) { return !variant->supports(parameters); });
  return variants;
}

VariantRef fastest_variant(const Parameters& parameters, bool may_use_gpu) {
  const std::vector<VariantRef> variants = variants_for(parameters);
  if (variants.empty())
    throw Error(fmt::format("{} has no variant for these parameters", parameters.operation().name));
  for (const VariantRef& variant : variants | std::views::reverse) {
    if (!variant->only_if_asked && (may_use_gpu || !variant->backend.on_gpu) &&
        variant->unavailable_reason().empty())
      return variant;
  }
  return variants.front();
}

std::vector<VariantRef> runnable_variants(const Parameters& parameters) {
  std::vector<VariantRef> variants = variants_for(parameters);
  std::erase_if(variants, [](const VariantRef& variant) { return !variant->unavailable_reason().empty(); });
  return variants;
}

VariantRef choose_variant(const Parameters& parameters, std::string_view name) {
  VariantRef variant =
      name.empty() ? fastest_variant(parameters, true) : find_variant(parameters.operation(), name);
  if (!variant->supports(parameters)) {
    throw UsageError(fmt::format("{} has no variant '{}' for {}; choose one of {}",
                                 parameters.operation().name, name, choices_in(parameters),
                                 names_of(variants_for(parameters))));
  }
  const std::string reason = variant->unavailable_reason();
  if (reason.empty()) return variant;
  const VariantRef other = fastest_variant(parameters, false);
  throw Error(fmt::format("{} cannot run: {}{}", variant->name, reason,
                          other->unavailable_reason().empty() ? "; use --variant " + other->name : ""));
}

}  // namespace ks::engine

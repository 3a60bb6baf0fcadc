#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/variant.h"

namespace ks::app {

// In rising order of speed.
std::vector<const Variant*> variants_of(const Operation& operation);
// The names that any operation has a variant of.
std::vector<std::string_view> variant_names();

// Empty if it can run. For a CUDA variant this, and all below, waits for CUDA to start.
std::string why_not(std::string_view variant_name);
std::vector<const Variant*> runnable_variants(const Operation& operation);

// Throws UsageError if the operation has no variant of that name.
const Variant& find_variant(const Operation& operation, std::string_view name);
const Variant& fastest_variant(const Operation& operation, bool may_use_gpu);
// The one named, or with no name the fastest that can run. Throws Error if it cannot run.
const Variant& choose_variant(const Operation& operation, std::string_view name);

}  // namespace ks::app

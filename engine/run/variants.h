#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/op/variant.h"
#include "core/op/variant_notes.h"

namespace ks::engine {

// Without the auxiliary ones, unless there are no others: then the user has asked for them.
std::vector<const Operation*> without_auxiliaries(std::vector<const Operation*> chosen);

// In rising order of speed.
std::vector<const Variant*> variants_of(const Operation& operation);
// Those that support these parameters. The functions below that take parameters choose among these.
std::vector<const Variant*> variants_for(const Parameters& parameters);
// The names that any operation has a variant of.
std::vector<std::string_view> variant_names();

// Empty if it can run. For a CUDA variant this, and all below, waits for CUDA to start.
std::string unavailable_reason(std::string_view variant_name);
std::vector<const Variant*> runnable_variants(const Parameters& parameters);

// Throws UsageError if the operation has no variant of that name.
const Variant& find_variant(const Operation& operation, std::string_view name);
const Variant& fastest_variant(const Parameters& parameters, bool may_use_gpu);
// The one named, or with no name the fastest that can run. Throws Error if it cannot run, and
// UsageError if it does not support the parameters.
const Variant& choose_variant(const Parameters& parameters, std::string_view name);

// The variant must support the parameters, but need not be able to run.
VariantNotes notes_on(const Variant& variant, const Parameters& parameters);

}  // namespace ks::engine

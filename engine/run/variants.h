#pragma once

#include <string_view>
#include <vector>

#include "core/op/registry.h"
#include "core/op/variant.h"

namespace ks::engine {

// The operations that are compiled in, each with its CPU and CUDA variants.
const Registry& built_in_registry();

// Removes the auxiliary operations and those that learn, unless there are no others, in which case the user
// has asked for them.
std::vector<OperationRef> without_auxiliaries(std::vector<OperationRef> chosen);

// One variant of each name that any of the operations has.
std::vector<VariantRef> variants_by_name(const Registry& operations);
// Throws UsageError if the operation has no variant of that name.
VariantRef find_variant(const Operation& operation, std::string_view name);

// The variants that support these parameters, in rising order of speed. The functions below choose among
// these.
std::vector<VariantRef> variants_for(const Parameters& parameters);
// The fastest variant. It is a GPU variant only if `may_use_gpu`, or if there is no other.
VariantRef fastest_variant(const Parameters& parameters, bool may_use_gpu);

// The variants that can run here. This and `choose_variant` wait for CUDA to start if a variant needs it.
std::vector<VariantRef> runnable_variants(const Parameters& parameters);
// The variant of that name, or with no name the fastest that can run. Throws Error if the variant cannot run,
// and UsageError if it does not support the parameters.
VariantRef choose_variant(const Parameters& parameters, std::string_view name);

}  // namespace ks::engine

#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/image/processor.h"
#include "core/op/variant.h"
#include "core/op/variant_notes.h"

namespace ks::cpu {

std::span<const Variant> variants();
VariantNotes notes_on(const Variant& variant, const Parameters& parameters);
std::unique_ptr<Processor> make_processor();

std::string model_name();
// The one that cpu-simd uses here.
std::string instruction_set();

}  // namespace ks::cpu

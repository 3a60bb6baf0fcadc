#pragma once

#include <memory>
#include <span>
#include <string>

#include "core/image/processor.h"
#include "core/op/variant_table.h"

namespace ks::cpu {

const VariantTable& variant_table();
std::unique_ptr<Processor> make_processor();

// The instruction set that cpu-simd uses here.
std::string instruction_set();

}  // namespace ks::cpu

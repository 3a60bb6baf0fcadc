#pragma once

#include "core/op/variant_table.h"

namespace ks::gpu {

// What the schedule panel says about each variant, and which source files it shows.
std::vector<NotesRow> all_notes();

}  // namespace ks::gpu

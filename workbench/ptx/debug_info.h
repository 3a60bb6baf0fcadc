#pragma once

#include "workbench/ptx/module.h"

namespace ks::workbench {

struct DebugSection {
  std::string bytes;
  std::map<std::size_t, std::string> symbols;  // whose addresses stand at those places
};

// A -G build tells nothing of a __shared__ array's type. A pointer to it, named with this prefix, does.
inline constexpr std::string_view shape_prefix = "ks_shape_";

// Gives the module's variables the names, element types and sides that they have in the source, from the
// DWARF of a -G build. It stops at anything that it does not know, since all of this only improves messages
// and bounds.
void describe_variables(Module& module, const DebugSection& abbreviations, const DebugSection& entries);

}  // namespace ks::workbench

#pragma once

#include "workbench/ptx/builder.h"

namespace ks::workbench {

// Adds the instructions for a statement that is no branch, call or return. `base` has its line and its guard.
// Throws Error if the simulator does not know it.
void decode_statement(const Statement& statement, const Instruction& base, Scope& scope,
                      ProgramBuilder& builder);

}  // namespace ks::workbench

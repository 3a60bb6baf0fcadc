#pragma once

#include "workbench/ptx/program.h"

namespace ks::workbench {

// Readies the code for running: drops arithmetic whose result nothing uses, marks the loads that seed an
// atomicCAS, and finds the registers that may be unset.
//
// It also orders the code so that every branch but a loop's goes forwards, each loop is in one piece, and has
// a single way back at its end. Lanes that have parted then meet again if those furthest behind always run
// first.
void arrange_flow(Program& program);

}  // namespace ks::workbench

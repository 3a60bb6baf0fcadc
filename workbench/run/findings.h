#pragma once

#include "workbench/sim/simulation.h"

// From what the simulator has seen to what the user is told.
namespace ks::workbench {

// The errors and notes of a run.
std::vector<Finding> findings_of(const Simulation& run);

// Adds a run's costs to the report, and a finding for each that is slow.
void add_costs(Report& report, const Simulation& run);

}  // namespace ks::workbench

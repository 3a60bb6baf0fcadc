#pragma once

#include "engine/run/runner.h"
#include "workbench/model/results.h"
#include "workbench/run/examine.h"

namespace ks::engine {

// Compares a kernel's output with whichever of the `candidates` has as many values in as many rows. Alpha is
// left out, and floats are rounded where the other side has whole numbers.
workbench::Agreement agreement_of(const Buffer& output, std::span<const Buffer> candidates,
                                  std::string reference, double within = 0, int margin = 0);

// The built-in operation of a //@ compare line. Throws SourceError for wrong flags.
Parameters twin_of(const workbench::Comparison& comparison);
// What a built-in operation makes of the picture, on the CPU.
std::vector<Buffer> built_in_outputs(const Parameters& parameters, const Buffer& picture, bool grey,
                                     const workbench::KernelRun& like);

// How the output agrees with the plan's //@ compare line, if it has one.
std::optional<workbench::Agreement> compare_with_twin(const workbench::KernelRun& run,
                                                      const workbench::Plan& plan, const Buffer& output);

}  // namespace ks::engine

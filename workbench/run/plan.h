#pragma once

#include "workbench/run/kernel.h"
#include "workbench/sim/simulation.h"

namespace ks::workbench {

// The built-in operation that a kernel is to equal.
struct Comparison {
  int line = 0;
  std::string operation{};
  std::vector<std::pair<std::string, std::string>> flags{};
  double within = 0;
  int margin = 0;
};

// The //@ lines worked out for one picture size and one setting of the sliders.
struct Plan {
  Shape input;
  Shape output;
  std::vector<DeviceArray> buffers{};
  std::vector<KernelLaunch> launches{};  // without their programs
  std::optional<Comparison> comparison{};
};

// `sliders` has a value for each slider. Throws SourceError for a size or a launch that no GPU would take.
Plan plan_run(const UserKernel& kernel, Size picture, std::span<const double> sliders,
              const std::stop_token& stop);

// The variable of the module that a buffer fills in place of global memory, if there is one.
std::optional<std::size_t> constant_named(const Module& module, const std::string& name);

// `in`, `out` and the buffers, with their first contents. `picture` is on the host.
std::vector<DeviceArray> arrays_for(const UserKernel& kernel, const Plan& plan, const Buffer& picture);
// All that the simulator needs.
DeviceWork work_for(const UserKernel& kernel, BuildKind kind, const Plan& plan, const Buffer& picture,
                    const std::stop_token& stop);

}  // namespace ks::workbench

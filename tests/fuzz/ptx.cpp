// A user's asm() can hold any PTX, and the simulator runs in the window's process.

#include "tests/fuzz/fuzz.h"
#include "workbench/ptx/addresses.h"
#include "workbench/run/findings.h"

namespace ks::workbench {
namespace {

constexpr std::uint32_t picture_bytes = 128;

// The kernel's parameters get `in` and `out` in turn.
DeviceWork tiny_work(const Module& module, const std::string& kernel) {
  DeviceWork work;
  for (const std::uint32_t number : {first_buffer, first_buffer + 1})
    work.arrays[number] = {{.name = "picture", .bytes = picture_bytes, .row_pixels = 16, .pixel_bytes = 1},
                           "some first bytes",
                           number == first_buffer};
  for (std::size_t i = 0; i < module.variables.size(); ++i) {
    const Variable& variable = module.variables[i];
    if (variable.info.space != Space::shared && variable.info.bytes < 1 << 20)
      work.arrays[array_of(module, i)] = {variable.info, variable.initial};
  }
  KernelLaunch launch{{.grid = {2}, .block = {20, 2}, .dynamic_shared_bytes = 64},
                      std::make_shared<const Program>(make_program(module, kernel)),
                      {}};
  for (const KernelParameter& parameter : launch.program->parameters) {
    if (parameter.bytes > 4096) throw Error("the compiler allows no such parameter");
    const std::uint64_t address = address_of(first_buffer + launch.arguments.size() % 2);
    launch.arguments.emplace_back(reinterpret_cast<const char*>(&address), sizeof(address))
        .resize(parameter.bytes);
  }
  work.launches = {std::move(launch)};
  return work;
}

}  // namespace
}  // namespace ks::workbench

void ks::test::fuzz(std::string_view bytes) {
  using namespace workbench;
  const DeviceWork work = tiny_work(parse_ptx(bytes, "kernel.cu"), "k");
  const Simulation run = simulate(work, {.checks = true, .costs = true, .budget = 2000});
  require(run.output.size() == picture_bytes, "the output keeps its size");
  Report report{.passes = run.passes, .findings = findings_of(run)};
  require(!run.stopped || report.has(Severity::error), "a run that stops says why");
  if (!run.stopped) add_costs(report, run);
  simulate(work, {.traced = ThreadId{0, 1, 33}, .budget = 2000});
}

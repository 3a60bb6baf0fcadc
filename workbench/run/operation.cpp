#include "workbench/run/operation.h"

#include <algorithm>
#include <cctype>

#include "core/base/timing.h"
#include "core/op/variant.h"
#include "core/results/pixels.h"
#include "workbench/run/findings.h"
#include "workbench/run/gpu_run.h"
#include "workbench/run/pictures.h"

namespace ks::workbench {
namespace {

std::vector<double> slider_values(const Parameters& parameters) {
  std::vector<double> values;
  for (const Field& field : parameters.operation().fields)
    values.push_back(field.holds<int>() ? parameters.get<int>(field.name)
                                        : parameters.get<double>(field.name));
  return values;
}

Field field_of(const Slider& slider) {
  return {
      .name = slider.name,
      .initial = {slider.is_float ? FieldValue(slider.value) : FieldValue(static_cast<int>(slider.value))},
      .label = slider.name,
      .help = "The kernel's //@ slider on line " + std::to_string(slider.line) + ".",
      .min = slider.least,
      .max = slider.most,
      .slider_step = slider.step};
}

void unpack_rows(const Buffer& output, const Buffer& picture) {
  std::vector<std::byte> bytes;
  for (int y = 0; y < output.shape().height; ++y)
    bytes.insert(bytes.end(), output.row(y), output.row(y) + output.shape().row_bytes());
  unpack_picture(bytes, output.shape(), picture);
}

void run_in_simulator(const Run& given) {
  const KernelRun run = run_of(given.parameters, given.input, given.threads, given.stop);
  const Plan plan = run.plan();
  const DeviceWork work = work_for(*run.kernel, BuildKind::optimised, plan, run.picture, run.stop);
  SimulationOptions options = run.options();
  if (given.on_progress) {
    options.on_progress = [&](std::span<const std::byte> so_far, double done) {
      unpack_picture(so_far, plan.output, given.outputs.front());
      given.on_progress(done);
    };
  }
  const Stopwatch simulating;
  const Simulation simulation = simulate(work, options);
  if (simulation.stopped) {
    const Finding finding = findings_of(simulation).back();
    throw SourceError(finding.lines.front(), finding.message());
  }
  unpack_picture(std::as_bytes(std::span(simulation.output)), plan.output, given.outputs.front());
  if (given.milliseconds != nullptr) *given.milliseconds = simulating.milliseconds();
}

void run_in_helper(const Run& given) {
  const GpuResult result =
      run_on_gpu(run_of(given.parameters, given.input, given.threads, given.stop), GpuTiming::one_run);
  unpack_rows(result.output, given.outputs.front());
  if (given.milliseconds != nullptr) *given.milliseconds = result.milliseconds;
}

}  // namespace

std::string operation_name(const KernelFile& file) {
  std::string name = std::filesystem::path(file.name).stem().string();
  std::ranges::replace_if(
      name, [](unsigned char letter) { return std::isalnum(letter) == 0 || letter > 127; }, '_');
  return "kernel-" + name;
}

OperationRef make_kernel_operation(KernelFile file) {
  const auto kernel = std::make_shared<const UserKernel>(std::move(file));
  const Directives& directives = kernel->directives();
  Operation operation{.name = operation_name(*kernel->file()),
                      .title = kernel->file()->name,
                      .summary = "A CUDA kernel of your own.",
                      .needs_grey = directives.input.channels == 1,
                      .result_kind = [](const Parameters&) { return PlainPixels{}; },
                      .kernel_file = kernel->file(),
                      .compiled = kernel};
  for (const Slider& slider : directives.sliders) operation.fields.push_back(field_of(slider));
  operation.outputs = [kernel](const Parameters& parameters, const Shape& input) {
    const Directives& given = kernel->directives();
    return std::vector{shown_shape(
        given.output_size.empty() ? given.output.shape_of(input.size())
                                  : plan_run(*kernel, input.size(), slider_values(parameters), {}).output)};
  };
  operation.variants = {std::make_shared<const Variant>(
                            Variant{.name = std::string(simulator_variant), .kernel = run_in_simulator}),
                        std::make_shared<const Variant>(Variant{.name = std::string(gpu_variant),
                                                                .backend = {Memory::host, true, why_no_gpu},
                                                                .kernel = run_in_helper,
                                                                .only_if_asked = true})};
  return make_operation(std::move(operation));
}

std::shared_ptr<const UserKernel> kernel_of(const Operation& operation) {
  const auto* kernel = std::any_cast<std::shared_ptr<const UserKernel>>(&operation.compiled);
  return kernel != nullptr ? *kernel : nullptr;
}

KernelRun run_of(const Parameters& parameters, const Buffer& picture, int threads,
                 const std::stop_token& stop) {
  return {kernel_of(parameters.operation()), picture, slider_values(parameters), threads, stop};
}

Buffer shown_picture(const Buffer& output) {
  Buffer picture(shown_shape(output.shape()));
  unpack_rows(output, picture);
  return picture;
}

}  // namespace ks::workbench

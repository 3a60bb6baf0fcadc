#include <fmt/format.h>

#include "app/cli/commands/commands.h"
#include "app/cli/commands/kernel_report.h"
#include "engine/kernels/agreement.h"
#include "engine/kernels/gpu_times.h"
#include "io/file/input_file.h"
#include "io/file/output_plan.h"
#include "io/file/paths.h"
#include "io/kernels/kernel_files.h"
#include "io/results/result_writer.h"
#include "io/workspace/assets.h"
#include "workbench/run/operation.h"

namespace ks::app {
namespace {

Parameters sliders_of(const OperationRef& operation, const Arguments& arguments) {
  Parameters parameters(operation);
  for (const auto& [name, value] : arguments.fields) {
    if (operation->find_field(name) == nullptr) {
      std::vector<std::string_view> names;
      for (const Field& field : operation->fields) names.push_back(field.name);
      throw UsageError(fmt::format(
          "{} has no slider '{}'; {}", operation->title, name,
          names.empty() ? "add a //@ slider line" : fmt::format("it has {}", fmt::join(names, ", "))));
    }
    parameters.parse(name, value);
  }
  return parameters;
}

Buffer picture_for(const Arguments& arguments, bool grey) {
  engine::Runner runner(arguments.threads);
  Buffer picture = runner
                       .load(*arguments.open_input(), arguments.frame,
                             grey ? Colour::grey_preferred : Colour::as_stored, Memory::host)
                       .pixels;
  if (grey && picture.shape().channels > 1)
    picture = runner.processor(Memory::host).to_grey(picture, runner.threads());
  if (arguments.image_sizes.empty()) return picture;
  check_size(arguments.image_sizes.front());
  return tiled(picture, arguments.image_sizes.front());
}

// Returns the output, which is null if there is none.
Buffer run_kernel(const workbench::KernelRun& run, const Arguments& arguments, KernelOutcome& outcome) {
  const workbench::Plan plan = run.plan();
  outcome.diagnostics = run.kernel->build(workbench::BuildKind::optimised, {}).warnings;
  Buffer output;
  try {
    workbench::Examination examination = workbench::examine(run);
    outcome.report = std::move(examination.report);
    output = examination.output;
  } catch (const workbench::SourceError& error) {
    if (!arguments.on_gpu) throw;
    print_warning(arguments.kernel, fmt::format("it goes to the GPU unchecked: {}", error.what()));
  }
  if (outcome.report.stopped) return {};
  if (arguments.on_gpu) {
    engine::TimedOnGpu timed = engine::time_on_gpu(run, output);
    outcome.gpu = std::move(timed.times);
    output = timed.output;
  }
  outcome.agreement = engine::compare_with_twin(run, plan, output);
  if (plan.comparison) outcome.compare_line = plan.comparison->line;
  return output;
}

}  // namespace

void kernel_command(const Arguments& given) {
  const std::string extension = io::extension_of(given.output);
  if (!given.output.empty() && extension != ".png" && extension != ".jpg" && extension != ".jpeg" &&
      extension != ".npy")
    throw UsageError(fmt::format("{}: the extension chooses the format; use one of .png, .jpg, .npy",
                                 given.output.string()));
  const OperationRef operation = workbench::make_kernel_operation(io::read_kernel(given.kernel));
  const workbench::Directives& directives = workbench::kernel_of(*operation)->directives();
  Arguments arguments = given;
  if (given.input.empty())
    arguments.input = io::asset(operation->needs_grey ? "samples/camera.png" : "samples/chelsea.png");
  io::OutputPlan plan({arguments.output}, arguments.inputs());
  io::OutputFile* file = plan.open_if_named(arguments.output);
  const Buffer picture = picture_for(arguments, operation->needs_grey || arguments.grey);

  KernelOutcome outcome{.guessed_launch = directives.guessed_launch};
  Buffer output;
  std::string failure;
  try {
    // A file whose //@ lines are wrong has no sliders, and its own error comes first.
    const Parameters sliders =
        directives.launches.empty() ? Parameters(operation) : sliders_of(operation, arguments);
    output = run_kernel(workbench::run_of(sliders, picture, engine::thread_count(arguments.threads), {}),
                        arguments, outcome);
  } catch (const workbench::SourceError& error) {
    outcome.diagnostics = error.diagnostics;
    failure = "it cannot run, for the reason above";
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    if (outcome.report.passes.empty())
      throw Error(fmt::format("{}: {}", arguments.kernel.string(), error.what()));
    failure = error.what();
  }
  print_outcome(outcome, arguments.kernel, arguments.json);
  if (file != nullptr && output) {
    extension == ".npy" ? io::write_values(*file, output)
                        : io::write_picture(*file, workbench::shown_picture(output));
    plan.commit();
  }
  if (failure.empty() && outcome.report.has(workbench::Severity::error))
    failure = outcome.report.stopped && arguments.on_gpu
                  ? "it does not end in the simulator, so it is kept from the GPU"
                  : "it has errors";
  if (failure.empty() && outcome.agreement && !outcome.agreement->holds())
    failure = "it does not equal " + outcome.agreement->reference;
  if (!failure.empty()) throw Error(fmt::format("{}: {}", arguments.kernel.string(), failure));
}

}  // namespace ks::app

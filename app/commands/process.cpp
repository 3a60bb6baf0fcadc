#include "app/commands/commands.h"
#include "app/engine/runner.h"
#include "app/engine/variants.h"
#include "io/input_file.h"
#include "io/result_writer.h"

namespace ks::app {

void process_command(const Arguments& arguments) {
  const Operation& operation = find_operation(arguments.operation);
  const Parameters parameters = arguments.parameters_for(operation);
  io::check_result_extension(operation.presentation(parameters), arguments.output);
  io::refuse_to_replace(arguments.input, arguments.output);
  const Recipe recipe{parameters, &choose_variant(parameters, arguments.variant), arguments.grey,
                      arguments.cuda_block};

  const std::unique_ptr<FrameSource> source = arguments.open_input();
  io::OutputFile output(arguments.output);
  Runner runner(arguments.threads);
  const LoadedFrame frame = runner.load(*source, arguments.frame, recipe.colour(), recipe.variant->memory());
  const Computed computed =
      io::naming_file(arguments.input, [&] { return runner.compute(recipe, frame.pixels); });
  io::write_result(output, runner.on_host(computed.result), computed.input.shape().size());
  output.commit();
}

}  // namespace ks::app

#include "app/cli/models.h"

#include <fmt/core.h>

#include "core/operations/texture.h"
#include "cpu/training/texture_training.h"
#include "engine/run/runner.h"
#include "io/file/input_file.h"
#include "io/learning/scribbles.h"
#include "io/workspace/assets.h"
#include "io/workspace/lesson_file.h"
#include "io/workspace/workspace_file.h"

namespace ks::app {

ShownTraining::ShownTraining(int threads)
    : training_{engine::thread_count(threads), {}, [this](double done) {
                  const std::scoped_lock lock(mutex_);
                  progress_.show(std::lround(100 * done));
                }} {}

void learn_scribbles(Parameters& parameters, const Arguments& arguments, FrameSource& source) {
  if (arguments.scribbles.empty()) return;
  if (parameters.operation().learns_from != MarkSort::strokes || !arguments.model().empty())
    throw UsageError("--scribbles applies only to texture, and takes the place of --model");
  arguments.check_has_frame(arguments.input, source.info());
  io::naming_file(arguments.input, [&] { check_texture_size(source.info().size); });
  const io::Scribbles scribbles = io::read_scribbles(arguments.scribbles, source.info());
  if (!scribbles.warning.empty()) print_warning(arguments.scribbles, scribbles.warning);
  engine::Runner runner(arguments.threads);
  const Buffer frame = runner.load(source, arguments.frame, Colour::grey_preferred, Memory::host).pixels;
  const std::array pictures{cpu::Scribbled{runner.prepare({parameters}, frame), scribbles.labels}};
  parameters.set_model(std::make_shared<const Model>(Model{
      .texture = io::naming_file(arguments.scribbles, [&] {
        return cpu::train_textures(pictures, parameters.as<TextureParameters>().window, {runner.threads()});
      })}));
}

Parameters with_any_model(const Arguments& arguments, const OperationRef& operation, FrameSource& source) {
  Chain stages{{arguments.parameters_for(operation)}};
  learn_scribbles(stages.back().parameters, arguments, source);
  if (operation->learns_from != MarkSort::none && !stages.back().parameters.model()) {
    const Lesson lesson = io::read_lesson(io::asset(fmt::format("lessons/{}.kslesson", operation->name)),
                                          *arguments.operations);
    engine::learn_if_needed(stages.back().parameters,
                            engine::teaching_for(stages, lesson.steps.back().setup.document),
                            {engine::thread_count(arguments.threads)});
  }
  return stages.back().parameters;
}

}  // namespace ks::app

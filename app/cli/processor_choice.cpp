#include "app/cli/processor_choice.h"

#include "engine/run/variants.h"
#include "io/file/input_file.h"
#include "io/pictures/readers.h"

namespace ks::app {

VariantRef first_variant(const Arguments& arguments, const Parameters& parameters) {
  const bool is_free = arguments.variant.empty() && arguments.memory_log.empty();
  return engine::choose_variant(
      parameters, is_free ? engine::fastest_variant(parameters, false)->name : arguments.variant);
}

engine::Recipes on_quickest_processor(const Arguments& arguments, engine::Recipes recipes,
                                      const SourceInfo& input, std::size_t frames, int points) {
  const Shape frame{input.size.width, input.size.height, input.channels};
  if (!arguments.variant.empty() ||
      !engine::outlasts_cuda_start(recipes, frame, frames, arguments.threads, points))
    return recipes;
  for (engine::Recipe& recipe : recipes) recipe.variant = engine::fastest_variant(recipe.parameters, true);
  return recipes;
}

engine::Recipes on_quickest_processor(const Arguments& arguments, const engine::Recipes& recipes,
                                      const std::filesystem::path& first, std::size_t pictures) {
  if (!arguments.variant.empty()) return recipes;
  try {
    const SourceInfo info =
        io::read_pictures(first, io::open_shared(first), arguments.reading.selection, {}).info;
    return on_quickest_processor(arguments, recipes, info, pictures);
  } catch (const Error&) {
    return recipes;  // the picture is reported where it is read
  }
}

}  // namespace ks::app

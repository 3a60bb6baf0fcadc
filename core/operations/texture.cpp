#include "core/operations/texture.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/learning/texture_features.h"

namespace ks {
namespace {

std::vector<Shape> texture_outputs(const Parameters& /*parameters*/, const Shape& input) {
  check_texture_size(input.size());
  return {input};
}

ResultKind texture_kind(const Parameters& /*parameters*/) {
  return ClassMap{};
}

}  // namespace

void check_texture_size(Size picture) {
  if (std::min(picture.width, picture.height) < least_texture_side)
    throw Error(fmt::format("the image ({}x{} px) is too small to have a texture; each side needs {} px",
                            picture.width, picture.height, least_texture_side));
}

Operation texture_operation() {
  return {.name = "texture",
          .title = "Texture",
          .summary = "Gives each pixel the class whose strokes have the most similar LBP codes around them.",
          .fields = {{.name = "model",
                      .initial = member<&TextureParameters::model>(),
                      .label = "Model",
                      .help = "The classes, from the window's Export menu, in place of scribbles.",
                      .when_unset = "none"},
                     {.name = "window",
                      .initial = member<&TextureParameters::window>(),
                      .label = "Window",
                      .help = "The side of the square whose codes are counted. A larger one is surer of a "
                              "texture, and less sure of its edge.",
                      .unit = "px",
                      .min = TextureModel::least_window,
                      .max = TextureModel::max_window,
                      .slider_max = 91,
                      .odd = true,
                      .trains = true}},
          .needs_grey = true,
          .learns_from = MarkSort::strokes,
          .outputs = texture_outputs,
          .result_kind = texture_kind};
}

}  // namespace ks

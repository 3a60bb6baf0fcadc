#pragma once

#include "core/learning/model.h"
#include "core/op/parameters.h"

namespace ks {

struct TextureParameters {
  ModelRef model;
  int window = 45;

  // Null until there is a model. Every pixel is then of class 0.
  const TextureModel* classes() const { return model && model->texture ? &*model->texture : nullptr; }
};

Operation texture_operation();
// Throws Error if a picture is too small to have a texture.
void check_texture_size(Size picture);

}  // namespace ks

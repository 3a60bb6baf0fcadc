#pragma once

#include <span>

#include "core/image/buffer.h"
#include "core/learning/model.h"
#include "cpu/training/training.h"

namespace ks::cpu {

// A grey picture, and each of its pixels' class or 0.
struct Scribbled {
  Buffer grey;
  Buffer labels;
};

// Logistic regression of each class against the rest, on places that are spread evenly over its marks. Throws
// Error unless there are from two to TextureModel::max_classes classes.
TextureModel train_textures(std::span<const Scribbled> pictures, int window, const Training& training);

}  // namespace ks::cpu

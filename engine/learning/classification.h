#pragma once

#include "cpu/training/classifier_training.h"
#include "engine/batch/image_list.h"
#include "engine/learning/teaching.h"
#include "engine/run/chain.h"

// Learning from a folder of labelled folders, on the CPU.
namespace ks::engine {

// Chains that end in a descriptor. A picture's row is their descriptors, one after the other.
using Descriptors = std::vector<Recipes>;
Descriptors descriptors_for(const RowSettings& settings);

// Throws Error if a descriptor does not suit the picture.
std::vector<float> row_of(Runner& runner, const Descriptors& descriptors, FrameSource& source);

struct FolderRows {
  cpu::LabelledRows data;
  std::vector<Size> sizes;            // of the pictures
  std::vector<std::string> left_out;  // why each picture is that has no row
};

// Throws Error unless there are at least two labels, each with at least two pictures.
FolderRows read_rows(const std::filesystem::path& folder, const Descriptors& descriptors,
                     const Training& training);

// The size to which HOG scales that folder's pictures, unless the user chooses one.
Size typical_size(const std::filesystem::path& folder);

using cpu::classify;
using cpu::cross_validate;
using cpu::train_classes;

}  // namespace ks::engine

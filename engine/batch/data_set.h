#pragma once

#include "engine/batch/image_list.h"
#include "engine/run/chain.h"

namespace ks::engine {

struct DataSetTask {
  ImageList images;
  Recipes recipes;  // the last gives a descriptor
  std::filesystem::path output;
  SourceOptions reading{};
  int frame = 0;
  int threads = 0;
  std::filesystem::path memory_log{};
  std::vector<std::filesystem::path> other_inputs{};  // which no output may replace, like the images
  std::stop_token stop{};
};

struct ImageOutcome {
  std::vector<std::string> warnings;
  std::string problem;  // why the image is left out; empty if it is not
};

// Called for each image in turn, on the calling thread. If it throws, the work ends and nothing is written.
using OnImage = std::function<void(std::size_t index, const ImageOutcome&)>;

// Writes a row for each image that can be read, and returns their number. Throws Error if that is 0.
std::size_t write_rows(const DataSetTask& task, const OnImage& on_image);

}  // namespace ks::engine

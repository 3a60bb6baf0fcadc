#include "io/workspace/assets.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "platform/folders.h"

namespace ks::io {

// The assets lie beside the program, in the checkout that holds its build, or in the prefix that it is
// installed in.
std::filesystem::path assets_folder() {
  const std::filesystem::path home = platform::program_folder();
  for (const std::filesystem::path& folder :
       {home.parent_path() / "share/kernelscope", home.parent_path() / "assets"}) {
    if (!std::filesystem::exists(home / "assets") && std::filesystem::exists(folder / "samples"))
      return folder;
  }
  return home / "assets";
}

std::span<const Sample> samples() {
  static constexpr std::array<Sample, 12> all{{
      {"Camera", "samples/camera.png", "hog"},
      {"Coffee", "samples/coffee.png", "blur"},
      {"Cat", "samples/chelsea.png", "blur"},
      {"Brick", "samples/brick.png", "lbp"},
      {"Grass", "samples/grass.png", "lbp"},
      {"Brick and grass", "samples/brick-and-grass.png", "lbp"},
      {"Cell", "samples/cell.png", "equalize"},
      {"Text", "samples/text.png", "equalize"},
      {"Coins", "samples/coins.png", "detect"},
      {"Texture mosaic", "samples/mosaic.png", "texture"},
      {"Labelled textures", "samples/textures", "lbp"},
      {"Simulated heart", "samples/heart.avi", "track", "samples/heart.points.csv"},
  }};
  return all;
}

const Sample& sample_for(std::string_view operation) {
  const auto found = std::ranges::find(samples(), operation, &Sample::operation);
  return found != samples().end() ? *found : samples().front();
}

std::span<const Bundled> bundled_lessons() {
  static constexpr std::array<Bundled, 15> all{{
      {"Gaussian blur", "lessons/blur.kslesson"},
      {"Histogram equalization", "lessons/equalize.kslesson"},
      {"Local binary patterns", "lessons/lbp.kslesson"},
      {"Histograms of oriented gradients", "lessons/hog.kslesson"},
      {"Finding objects", "lessons/detect.kslesson"},
      {"Classifying a folder", "lessons/classify.kslesson"},
      {"Segmenting textures", "lessons/texture.kslesson"},
      {"Tracking the heart wall", "lessons/track.kslesson"},
      {"Why is the GPU faster, and when is it not?", "lessons/gpu.kslesson"},
      {"CUDA: coalescing", "lessons/coalescing.kslesson"},
      {"CUDA: tiling", "lessons/tiling.kslesson"},
      {"CUDA: bank conflicts", "lessons/bank-conflicts.kslesson"},
      {"CUDA: divergence", "lessons/divergence.kslesson"},
      {"CUDA: atomics", "lessons/atomics.kslesson"},
      {"CUDA: races", "lessons/races.kslesson"},
  }};
  return all;
}

std::span<const Bundled> bundled_kernels() {
  static constexpr std::array<Bundled, 9> all{{
      {"New kernel", "kernels/new_kernel.cu"},
      {"Blur", "kernels/blur.cu", "blur"},
      {"Blur, tiled", "kernels/blur_tiled.cu"},
      {"Equalization", "kernels/equalize.cu", "equalize"},
      {"Local binary patterns", "kernels/lbp.cu", "lbp"},
      {"HOG's cells", "kernels/hog_cells.cu", "hog"},
      {"Sobel", "kernels/sobel.cu", "sobel"},
      {"Convolution", "kernels/convolve.cu", "convolve"},
      {"Median", "kernels/median.cu"},
  }};
  return all;
}

std::span<const Bundled> bundled_exercises() {
  static constexpr std::array<Bundled, 10> all{{
      {"1. A first kernel", "exercises/first.ksexercise"},
      {"2. Colour to grey", "exercises/grey.ksexercise"},
      {"3. Mind the edges", "exercises/edges.ksexercise"},
      {"4. Coalescing", "exercises/coalescing.ksexercise"},
      {"5. A race in a tile", "exercises/barrier.ksexercise"},
      {"6. Tiling", "exercises/tiling.ksexercise"},
      {"7. Bank conflicts", "exercises/transpose.ksexercise"},
      {"8. Divergence", "exercises/divergence.ksexercise"},
      {"9. A histogram with few atomics", "exercises/histogram.ksexercise"},
      {"10. A reduction", "exercises/reduction.ksexercise"},
  }};
  return all;
}

std::filesystem::path exercises_folder() {
  return assets_folder() / "exercises";
}

std::filesystem::path samples_folder() {
  return assets_folder() / "samples";
}

std::filesystem::path input_of(const Workspace& workspace) {
  return workspace.sample.empty() ? workspace.input : asset("samples") / workspace.sample;
}

void set_input(Workspace& workspace, const std::filesystem::path& input) {
  workspace.input = input;
  std::error_code missing;
  const bool bundled = std::filesystem::equivalent(input.parent_path(), samples_folder(), missing);
  workspace.sample = bundled ? input.filename().string() : "";
}

std::filesystem::path asset(const std::filesystem::path& name) {
  std::filesystem::path path = assets_folder() / name;
  if (!std::filesystem::exists(path))
    throw Error(fmt::format("{} was not found; keep the assets folder beside the program", path.string()));
  return path;
}

}  // namespace ks::io

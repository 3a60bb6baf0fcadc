#include "io/workspace/assets.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "platform/folders.h"

namespace ks::io {
namespace {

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

}  // namespace

std::span<const Sample> samples() {
  static constexpr std::array<Sample, 9> all{{
      {"Camera", "samples/camera.png", "hog"},
      {"Coffee", "samples/coffee.png", "blur"},
      {"Cat", "samples/chelsea.png", "blur"},
      {"Brick", "samples/brick.png", "lbp"},
      {"Grass", "samples/grass.png", "lbp"},
      {"Brick and grass", "samples/brick-and-grass.png", "lbp"},
      {"Cell", "samples/cell.png", "equalize"},
      {"Text", "samples/text.png", "equalize"},
      {"Simulated heart", "samples/heart.avi", "track", "samples/heart.points.csv"},
  }};
  return all;
}

const Sample& sample_for(std::string_view operation) {
  const auto found = std::ranges::find(samples(), operation, &Sample::operation);
  return found != samples().end() ? *found : samples().front();
}

std::span<const BundledLesson> bundled_lessons() {
  static constexpr std::array<BundledLesson, 6> all{{
      {"Gaussian blur", "lessons/blur.kslesson"},
      {"Histogram equalization", "lessons/equalize.kslesson"},
      {"Local binary patterns", "lessons/lbp.kslesson"},
      {"Histograms of oriented gradients", "lessons/hog.kslesson"},
      {"Tracking the heart wall", "lessons/track.kslesson"},
      {"Why is the GPU faster, and when is it not?", "lessons/gpu.kslesson"},
  }};
  return all;
}

std::filesystem::path input_of(const Workspace& workspace) {
  return workspace.sample.empty() ? workspace.input : asset("samples") / workspace.sample;
}

void set_input(Workspace& workspace, const std::filesystem::path& input) {
  workspace.input = input;
  std::error_code missing;
  const bool bundled = std::filesystem::equivalent(input.parent_path(), assets_folder() / "samples", missing);
  workspace.sample = bundled ? input.filename().string() : "";
}

std::filesystem::path asset(const std::filesystem::path& name) {
  std::filesystem::path path = assets_folder() / name;
  if (!std::filesystem::exists(path))
    throw Error(fmt::format("{} was not found; keep the assets folder beside the program", path.string()));
  return path;
}

}  // namespace ks::io

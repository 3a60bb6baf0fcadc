#include "app/engine/assets.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/error.h"

namespace ks::app {

std::span<const Sample> samples() {
  static constexpr std::array<Sample, 8> all{{
      {"Camera", "samples/camera.png", "hog"},
      {"Coffee", "samples/coffee.png", "blur"},
      {"Cat", "samples/chelsea.png", "blur"},
      {"Brick", "samples/brick.png", "lbp"},
      {"Grass", "samples/grass.png", "lbp"},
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

std::filesystem::path asset(const std::filesystem::path& name) {
  const std::filesystem::path home = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const std::filesystem::path& folder : {home / "assets", home.parent_path() / "assets"}) {
    if (std::filesystem::exists(folder / name)) return folder / name;
  }
  throw Error(fmt::format("{} was not found; keep the assets folder beside the program",
                          (home / "assets" / name).string()));
}

}  // namespace ks::app

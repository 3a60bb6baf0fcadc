#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/image/shape.h"

// What training gives.
namespace ks {

// Rounds a feature, which is not negative, in the way that the vector variants can.
KS_HOST_DEVICE inline int round_half_up(float value) {
  return static_cast<int>(value + 0.5F);  // NOLINT(bugprone-incorrect-roundings)
}

enum class Features : std::uint8_t { hog_lbp, hog, lbp };
inline constexpr std::array<std::string_view, 3> feature_names{"hog-lbp", "hog", "lbp"};

// How a detector describes a window. A block is 2 x 2 cells. The HOG of every block comes first, in reading
// order, and then the LBP histogram of every second block across and down.
struct WindowLayout {
  static constexpr int least_cell = 4;
  static constexpr int max_cell = 16;
  static constexpr int max_bins = 18;
  static constexpr int least_side = 16;  // px
  static constexpr int max_side = 256;
  static constexpr int max_length = 1 << 16;  // which keeps a window's sum within 32 bits
  static constexpr int codes = 60;

  Features features = Features::hog_lbp;
  int cell = 8;
  int bins = 9;
  Size cells{};

  KS_HOST_DEVICE int hog_bins() const { return features == Features::lbp ? 0 : bins; }
  KS_HOST_DEVICE int lbp_bins() const { return features == Features::hog ? 0 : codes; }
  // A plane holds one value of every block.
  KS_HOST_DEVICE int hog_planes() const { return 4 * hog_bins(); }
  KS_HOST_DEVICE int planes() const { return hog_planes() + lbp_bins(); }
  Size pixels() const { return {cells.width * cell, cells.height * cell}; }
  int length() const {
    return (cells.width - 1) * (cells.height - 1) * hog_planes() +
           (cells.width / 2) * (cells.height / 2) * lbp_bins();
  }
  bool operator==(const WindowLayout&) const = default;
};

// A window's score is `bias + unit * sum(weight * feature)`. Whole numbers make the sum the same in any
// order.
struct Detector {
  WindowLayout layout;
  Size object{};     // px, in the middle of the window
  int smallest = 0;  // px: the least height that is searched for by default
  std::vector<std::int8_t> weights{};
  float unit = 0;
  float bias = 0;
};

// The rows that a classifier works on. They are those of the hog and lbp operations.
struct RowSettings {
  static constexpr double least_radius = 0.5;
  static constexpr double max_radius = 8;

  Features features = Features::hog_lbp;
  Size window{};
  int cell = 8;
  int bins = 9;
  double radius = 1;
};

// A class's score is its bias, plus the product of its weights and the row. The highest wins.
struct LinearClass {
  std::string label;
  std::vector<double> weights{};
  double bias = 0;
};

struct Classifier {
  RowSettings rows;
  std::vector<LinearClass> classes{};
};

// The uniform LBP codes of three rings, side by side.
inline constexpr int texture_bins = 10 + 18 + 26;
using TextureCounts = std::array<int, texture_bins>;

struct TextureClass {
  static constexpr int max_weight = 30'000;
  static constexpr int max_bias = 1'000'000'000;

  int label = 0;
  int bias = 0;
  std::array<int, texture_bins> weights{};
  std::array<float, texture_bins> shares{};  // the mean histogram of its examples
};

struct TextureModel {
  static constexpr int max_classes = 32;
  static constexpr int least_window = 5;
  static constexpr int max_window = 127;

  int window = 45;  // px, odd
  double unit = 0;  // of the scores
  std::vector<TextureClass> classes{};
};

struct Model {
  std::filesystem::path file{};  // that it was opened from, if any
  std::string origin{};          // a digest of the examples and settings in the document that gave it, if any
  std::optional<Detector> detector{};
  std::optional<Classifier> classifier{};
  std::optional<TextureModel> texture{};
};

}  // namespace ks

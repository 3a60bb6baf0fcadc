#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/timing.h"
#include "core/tracks.h"

// How things are looked at, which changes nothing that is computed.
namespace ks::ui {

// Shared by the input and the output.
struct Camera {
  bool fit = true;
  float zoom = 1;  // screen pixels for each of the picture's
  Point centre;    // from the picture's top left corner
  Size picture;    // the camera starts afresh for another size
};

struct RingDrag {
  enum class Part : std::uint8_t { both, inner, outer };
  Part part = Part::both;
  bool moves = true;  // else it resizes
  Point grabbed;
  WallRings before;
};

struct Baseline {
  std::string label;
  double compute = 0;  // median, ms
  double total = 0;
};

enum class BrowseFor : std::uint8_t { picture, points, benchmark, runs_export, comparison_export };

struct Browser {
  struct Entry {
    std::string name;
    bool is_folder = false;
    std::uintmax_t bytes = 0;
  };

  std::optional<BrowseFor> requested;
  BrowseFor purpose = BrowseFor::picture;
  std::filesystem::path folder;
  std::vector<Entry> entries;
  std::string typed;
  std::string problem;
  std::filesystem::path may_replace;  // the file that the user has been warned about
  bool all_files = false;
  bool focus_field = false;
};

struct ViewState {
  Camera camera;
  std::optional<Point> hovered;  // a whole pixel
  std::optional<RingDrag> ring_drag;
  bool glyphs_over_picture = false;
  float glyph_gain = 1;

  bool show_controls = true;
  bool show_plots = true;
  float controls_width = 16;  // em
  float plots_height = 0;     // em; 0 follows the window
  bool comparing = false;     // which tab the plots show
  bool show_help = false;

  std::optional<Baseline> baseline;
  bool with_transfers = false;
  bool by_size = false;
  std::optional<Size> compared_size;
  double mouse_moved_at = 0;  // seconds
  double computing_since = 0;
  Browser browser;
};

}  // namespace ks::ui

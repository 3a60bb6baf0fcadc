#pragma once

#include <array>

#include "core/inspect/codes.h"
#include "core/tracking/m_mode.h"
#include "core/tracking/track_drawing.h"

// How results are displayed. Workspaces and lessons save these settings, and none of them changes a result.
namespace ks {

inline constexpr float least_zoom = 1.0F / 128;
inline constexpr float greatest_zoom = 256;

// The zoom and the position, which all panes share.
struct Viewport {
  bool fit = true;
  float zoom = 1;   // screen pixels for each of the picture's
  Point centre{};   // from the picture's top left corner
  double span = 0;  // if not 0, only this many px around the centre must fit
  Size picture{};   // a picture of another size resets the viewport, unless this is 0x0

  bool operator==(const Viewport&) const = default;
};

// Each array holds the names that saved files use, in the order of its enum.
enum class Layout : std::uint8_t { side_by_side, wipe, difference };
inline constexpr std::array<std::string_view, 3> layout_names{"side-by-side", "wipe", "difference"};

enum class SidePanel : std::uint8_t { none, inspector, schedule };
inline constexpr std::array<std::string_view, 3> side_panel_names{"none", "inspector", "schedule"};

enum class PlotTab : std::uint8_t { timing, variants, wall, distance, m_mode, precision, classify };
inline constexpr std::array<std::string_view, 7> plot_tab_names{"timing", "variants",  "wall",    "distance",
                                                                "m-mode", "precision", "classify"};

// A rectangle of whole pixels, both corners included.
struct Region {
  Point from;
  Point to;

  CodeRegion pixels() const {
    return {static_cast<int>(from.x), static_cast<int>(from.y), static_cast<int>(to.x) + 1,
            static_cast<int>(to.y) + 1};
  }
  bool operator==(const Region&) const = default;
};

struct ViewSettings {
  Viewport viewport{};
  Layout layout = Layout::side_by_side;
  float wipe = 0.5F;  // the share of the pane that shows the reference
  float difference_gain = 16;
  ColourMap colour_map = ColourMap::grey;
  bool grid = false;
  InputView input_view = InputView::picture;
  std::string swept_field{};  // if not empty, the panes show a sweep over this field

  bool glyphs_over_picture = false;
  bool glyphs_from_blocks = false;
  float glyph_gain = 1;
  std::optional<std::uint32_t> lit_code{};
  std::array<std::optional<Region>, 2> regions{};  // the two regions whose codes are compared
  OverlayOptions overlay{};
  bool reviews_reference = false;  // whether the reference's tracks are shown and measured as the result

  SidePanel side_panel = SidePanel::none;
  std::optional<Point> pinned_pixel{};
  std::optional<PointId> selected_point{};
  std::optional<Line> m_mode_line{};  // if not set, a line across the contours
  PlotTab plot_tab = PlotTab::timing;
  bool with_transfers = false;
  bool by_size = false;
  std::optional<int> score_level{};  // the level of a detector's pyramid whose scores are shown
  float class_opacity = 0.5F;

  // Resets the settings that refer to places in one picture.
  void forget_picture() {
    viewport = {};
    regions = {};
    pinned_pixel.reset();
    selected_point.reset();
    m_mode_line.reset();
    reviews_reference = false;
  }
  bool operator==(const ViewSettings&) const = default;
};

}  // namespace ks

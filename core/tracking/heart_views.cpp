#include "core/tracking/heart_views.h"

#include <algorithm>

namespace ks {

SegmentNames segment_names(HeartView view, const Outline& wall) {
  // Apical views from the picture's left, and the short axis clockwise from the right ventricle's anterior
  // insertion.
  constexpr std::array<SegmentNames, heart_view_names.size()> all{{
      {},
      {"basal inferoseptal", "mid inferoseptal", "apical septal", "apical lateral", "mid anterolateral",
       "basal anterolateral"},
      {"basal inferior", "mid inferior", "apical inferior", "apical anterior", "mid anterior",
       "basal anterior"},
      {"basal inferolateral", "mid inferolateral", "apical lateral", "apical septal", "mid anteroseptal",
       "basal anteroseptal"},
      {"anterior", "anterolateral", "inferolateral", "inferior", "inferoseptal", "anteroseptal"},
  }};
  if (wall.closed != (view == HeartView::short_axis) || !wall.encloses()) return {};
  SegmentNames names = all.at(static_cast<std::size_t>(view));
  if (!wall.closed && wall.points.front().x > wall.points.back().x) std::ranges::reverse(names);
  return names;
}

}  // namespace ks

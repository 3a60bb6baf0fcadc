#pragma once

#include "core/tracking/outline.h"

// The standard views of the left ventricle, and what their segments are called.
namespace ks {

enum class HeartView : std::uint8_t { unnamed, a4c, a2c, a3c, short_axis };
inline constexpr std::array<std::string_view, 5> heart_view_names{"unnamed", "a4c", "a2c", "a3c",
                                                                  "short-axis"};
inline constexpr std::array<std::string_view, 5> heart_view_titles{
    "Not named", "Four chambers", "Two chambers", "Three chambers", "Short axis"};

using SegmentNames = std::array<std::string_view, wall_segments>;

// The names in the order of the wall's segments. They are empty if the wall does not suit the view: a short
// axis is closed, and an apical view open. The picture is taken to be the usual way round.
SegmentNames segment_names(HeartView view, const Outline& wall);

}  // namespace ks

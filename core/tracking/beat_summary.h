#pragma once

#include "core/tracking/measurements.h"

namespace ks {

// Beyond this, one view is foreshortened or wrongly calibrated.
inline constexpr double usual_axis_mismatch = 0.2;

// Fills in a beat's figures from the measures of its frames.
void summarise(Beat& beat, const Measurements& all, const Tracks& tracks,
               const std::optional<SecondView>& second);

// The verdict on some frames. What counts is the share of the wall's points that are flagged, over those
// frames or in the `deciding` one, whichever is greater.
Quality quality_of(const Tracks& tracks, int wall, FrameRange frames, int deciding);
// A sentence for the user.
std::string_view words_for(Quality quality);

// A beat's main figures as the window and the report word them. Those that are not measured are left out.
std::vector<std::pair<std::string, std::string>> figures_of(const Beat& beat);

}  // namespace ks

#pragma once

#include "core/image/frame_source.h"

namespace ks::io {

// The index that is `wanted` among `count` series or channels. Throws Error if there is none such.
int chosen_index(std::optional<int> wanted, std::size_t count, std::string_view what);

// "slice 1 of 3" for the index 0.
std::string slice_name(std::size_t index, std::size_t count);
// How many planes ImageJ counts for each frame of the clip: one for each slice and channel.
int planes_per_frame(const SourceInfo& clip);

// How the warning about a choice ends, before "series" or "channel".
inline constexpr std::string_view choice_advice = "until you choose another ";

// Checks the selection against a file that has been read with it. Where the file offers a choice and none was
// made, a warning says what is shown.
void report_selection(SourceInfo& info, const Selection& selection);

}  // namespace ks::io

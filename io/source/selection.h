#pragma once

#include "core/image/frame_source.h"

namespace ks::io {

// The index that is `wanted` among `count` series or channels. Throws Error if there is none such.
int chosen_index(std::optional<int> wanted, std::size_t count, std::string_view what);

// Checks the selection against a file that has been read with it. Where the file offers a choice and none was
// made, a warning says what is shown.
void report_selection(SourceInfo& info, const Selection& selection);

}  // namespace ks::io

#pragma once

#include "core/image/frame_source.h"

namespace ks::io {

// The same file with these options in place of its present ones. It reads nothing, so a slider may call it.
// Throws Error, without the file's name, if the crop does not lie inside the picture or the levels do not
// rise.
std::unique_ptr<FrameSource> with_options(const FrameSource& source, const SourceOptions& options);

}  // namespace ks::io

#pragma once

#include "core/image/frame_source.h"

namespace ks::io {

// A new source for the same file, with `options` in place of its present ones. Nothing is read, so a slider
// may call this. Throws Error, without the file's name, if the crop does not lie inside the picture or the
// levels do not rise.
std::unique_ptr<FrameSource> with_options(const FrameSource& source, const SourceOptions& options);

}  // namespace ks::io

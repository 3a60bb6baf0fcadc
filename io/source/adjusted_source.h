#pragma once

#include "core/image/frame_source.h"

namespace ks::io {

// A new source for the same file, with the levels and the crop of `options` in place of its own. Nothing is
// read, so a slider may call this. Throws Error, without the file's name, if the crop does not lie inside the
// picture or the levels do not rise.
std::unique_ptr<FrameSource> with_options(const FrameSource& source, const SourceOptions& options);

// A new source for the same deep file, without levels or a crop, whose range is that of all its frames. This
// decodes them all.
std::unique_ptr<FrameSource> with_whole_range(const FrameSource& source, const std::stop_token& stop);

}  // namespace ks::io

#pragma once

#include <filesystem>
#include <stop_token>

#include "core/image/frame_source.h"

namespace ks::io {

// Opens a picture or a clip, recognised by its content, or a folder of pictures as a clip. Errors, also those
// of later reads, name the file. Indexing a long clip takes a while; `stop` ends that by throwing Cancelled.
std::unique_ptr<FrameSource> open_source(const std::filesystem::path& path, const SourceOptions& options = {},
                                         const std::stop_token& stop = {});
// Opens the same files, but never decodes a deep clip for its range, so the window may be only the first
// frame's.
std::unique_ptr<FrameSource> open_source_quickly(const std::filesystem::path& path,
                                                 const Selection& selection, const std::stop_token& stop);

// An 8-bit picture in memory, as a source of one frame.
std::unique_ptr<FrameSource> still_source(Buffer picture, std::string format);

}  // namespace ks::io

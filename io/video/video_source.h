#pragma once

#include <stop_token>

#include "core/image/frame_source.h"
#include "io/file/input_file.h"

namespace ks::io {

// Opens a clip with FFmpeg. `path` is only for messages, including those of later reads.
std::unique_ptr<FrameSource> open_video(const std::filesystem::path& path,
                                        std::shared_ptr<const InputFile> file, const std::stop_token& stop);

}  // namespace ks::io

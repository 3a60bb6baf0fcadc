#pragma once

#include "io/file/input_file.h"

namespace ks::io {

// Throws Error for a file in which FFmpeg would find a wrong picture: a document or a raw file with a preview
// inside, or a run-length BMP that is cut short.
void refuse_misleading(const InputFile& file);

// Throws Error for a file that no reader takes. The message says what the file is, and what to do.
[[noreturn]] void refuse_unreadable(const InputFile& file);

}  // namespace ks::io

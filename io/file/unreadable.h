#pragma once

#include "io/file/input_file.h"

namespace ks::io {

// Throws Error for a file that no reader takes. The message says what the file is, and what to do.
[[noreturn]] void refuse_unreadable(const InputFile& file);

}  // namespace ks::io

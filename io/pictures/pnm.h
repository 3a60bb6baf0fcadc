#pragma once

#include <string_view>

#include "core/image/buffer.h"

namespace ks::io {

// A PBM, PGM or PPM, binary or text. With a maxval up to 255 it is scaled to 8 bits, and above that it gives
// its own values as f32. Throws Error.
Buffer parse_pnm(std::string_view bytes);

}  // namespace ks::io

#pragma once

#include "core/image/buffer.h"

namespace ks::io {

// A host picture, reduced so that its longer side is at most `side` px.
Buffer thumbnail_of(const Buffer& picture, int side);

}  // namespace ks::io

#pragma once

#include "core/image/buffer.h"

namespace ks::io {

// How a stored picture is read to stand upright.
struct Orientation {
  bool transposed = false;  // its columns become rows
  bool from_right = false;
  bool from_bottom = false;

  Size upright_size(Size stored) const { return transposed ? Size{stored.height, stored.width} : stored; }
};

// From the tag of EXIF and TIFF, 1 to 8.
Orientation orientation_of_tag(int tag);

Buffer upright(const Buffer& stored, Orientation orientation);

}  // namespace ks::io

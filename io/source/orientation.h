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

// Converts the orientation tag of EXIF and TIFF, which runs from 1 to 8.
Orientation orientation_of_tag(int tag);

Buffer upright(const Buffer& stored, Orientation orientation);

}  // namespace ks::io

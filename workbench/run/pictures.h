#pragma once

#include <span>
#include <string>

#include "core/image/buffer.h"

// Between our pictures and a kernel's, whose rows are packed, and which may be of floats or have alpha.
namespace ks::workbench {

// An 8-bit picture's bytes in that form, which is of its own size. Alpha is 255.
std::string packed_picture(const Buffer& picture, const Shape& form);

// A grey picture as RGB, which is how a kernel that asks for colour gets it.
Buffer in_colour(const Buffer& picture);

// The shape in which a kernel's output is shown: 8-bit, and without alpha.
Shape shown_shape(const Shape& form);
// Fills a picture of that shape. Floats are rounded, and kept within 0 to 255.
void unpack_picture(std::span<const std::byte> bytes, const Shape& form, const Buffer& picture);

}  // namespace ks::workbench

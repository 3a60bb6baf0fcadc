#pragma once

#include "core/paint/figure.h"

namespace ks::io {

// The bytes of a PNG file if the figure is a picture, and else those of an SVG file.
std::string encode_figure(const Figure& figure);

}  // namespace ks::io

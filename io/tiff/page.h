#pragma once

#include "io/pictures/samples.h"
#include "io/source/orientation.h"
#include "io/tiff/tiff_file.h"

// One page of a TIFF: the one that the file is at.
namespace ks::io {

struct TiffPage {
  SourceInfo info;
  Size stored{};
  Orientation orientation{};
  SampleType type{};
  int samples = 1;  // of a pixel, alpha included
  bool planar = false;
  bool is_rgb = false;
  bool through_rgba = false;  // CMYK, Lab and the like, which libtiff converts
  Palette palette{};
  int grey_channels = 1;  // samples of a pixel that each make a picture
  int alpha = -1;         // the sample that holds it
  std::optional<float> no_data{};
};

// Throws Error for a page that cannot be read.
TiffPage describe_page(const TiffFile& tiff);
// Decodes the page upright. `channel` is one of its grey channels.
Decoded decode_page(const TiffFile& tiff, const TiffPage& page, int channel);

}  // namespace ks::io

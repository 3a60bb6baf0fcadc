#pragma once

#include "io/dicom/grey_transform.h"
#include "io/pictures/samples.h"

namespace ks::io {

// What the samples of a DICOM frame mean.
class PixelLayout {
 public:
  // Throws Error for what cannot be read or is past the limits.
  PixelLayout(const DicomElements& elements, bool compressed, GreyTransform greys);

  // The size, the channels, the depth and the file's own window.
  const SourceInfo& info() const { return info_; }
  std::size_t sample_bytes() const { return type_.bits / 8; }
  std::size_t frame_bytes() const;

  // Makes a picture from `frame_bytes()` bytes in this machine's byte order.
  Buffer picture(std::string_view bytes, int frame) const;

 private:
  void describe_colours(const DicomElements& elements, bool compressed);
  // Unpacks one row, with the samples of each pixel side by side.
  void unpack_row(std::string_view bytes, int y, std::vector<float>& row) const;
  void keep_stored_bits(std::span<float> row) const;

  SourceInfo info_;
  SampleType type_;
  int samples_;
  int bits_stored_;
  int high_bit_;
  bool is_signed_;
  GreyTransform greys_;
  bool planar_ = false;
  bool is_ybr_ = false;
  bool shares_chroma_ = false;  // two pixels are stored as Y Y Cb Cr
  Palette palette_;
};

}  // namespace ks::io

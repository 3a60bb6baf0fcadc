#pragma once

#include "io/messages/dicom_elements.h"
#include "io/pictures/samples.h"

namespace ks::io {

// What the samples of a DICOM frame mean.
class PixelLayout {
 public:
  // Throws Error for what cannot be read or is past the limits.
  PixelLayout(const DicomElements& elements, bool compressed);

  // The size, the channels and the depth.
  const SourceInfo& info() const { return info_; }
  std::optional<Levels> own_window() const { return own_window_; }
  std::size_t sample_bytes() const { return type_.bits / 8; }
  std::size_t frame_bytes() const;

  // Makes a picture from `frame_bytes()` bytes in this machine's byte order.
  Buffer picture(std::string_view bytes) const;

 private:
  void describe_colours(const DicomElements& elements, bool compressed);
  // Unpacks one row, with the samples of each pixel side by side.
  void unpack_row(std::string_view bytes, int y, std::vector<float>& row) const;
  void keep_stored_bits(std::span<float> row) const;

  SourceInfo info_;
  std::optional<Levels> own_window_;
  SampleType type_;
  int samples_;
  int bits_stored_;
  int high_bit_;
  bool is_signed_;
  double slope_;
  double intercept_;
  bool planar_ = false;
  bool is_ybr_ = false;
  bool shares_chroma_ = false;  // two pixels are stored as Y Y Cb Cr
  Palette palette_;
};

}  // namespace ks::io

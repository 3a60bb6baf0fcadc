#pragma once

#include <span>

#include "io/pictures/pictures.h"

// What TIFF and DICOM share: numbers of any width, and their way into a picture.
namespace ks::io {

enum class NumberKind : std::uint8_t { whole, signed_whole, real };

struct SampleType {
  int bits = 8;
  NumberKind kind = NumberKind::whole;

  bool is_known() const;
};

// Converts samples to floats. Those of whole bytes are in this machine's byte order. Others are packed,
// highest bit first.
void unpack_samples(const std::uint8_t* bytes, SampleType type, std::span<float> samples);

// Writes rows of samples into a picture, which is f32 if deep.
class SampleWriter {
 public:
  // With a palette, the samples are indices into it.
  SampleWriter(const SourceInfo& info, Size stored, const Palette& palette);

  // Takes every `step`th sample, for that channel of the pixels from (x, y) to the right, as far as the
  // picture goes.
  void write(std::span<const float> samples, int step, int x, int y, int channel);
  const Buffer& picture() const { return picture_; }

 private:
  const Palette& palette_;
  Buffer picture_;
};

// Evenly spaced greys, from black or from white.
Palette grey_ramp(int bits, bool from_white);

}  // namespace ks::io

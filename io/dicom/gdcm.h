#pragma once

#include "core/image/shape.h"
#include "io/dicom/elements.h"
#include "io/file/input_file.h"

// All that is asked of GDCM, whose headers are heavy.
namespace ks::io {

struct DicomHeader {
  DicomElements elements;
  std::vector<DicomElements> ultrasound_regions;
  std::string transfer_syntax;
  bool big_endian = false;
  bool compressed = false;        // frame by frame
  std::int64_t pixel_offset = 0;  // in the file
  std::int64_t pixel_bytes = 0;   // as the header says, unless compressed
  bool pixels_are_words = false;  // so that a big-endian file swaps even 8-bit samples
  std::string inflated_pixels;    // only of a file that is deflated as a whole
};

// Reads up to the pixels. Throws Error.
DicomHeader read_dicom_header(const InputFile& file);

// One frame's `bytes` bytes, with the samples of a pixel side by side and in this machine's order. Throws
// Error.
std::string decompress_dicom_frame(const DicomHeader& header, const std::string& compressed,
                                   std::size_t bytes);

}  // namespace ks::io

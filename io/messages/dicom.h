#pragma once

#include "core/image/shape.h"
#include "io/messages/dicom_elements.h"

// What the program and its helper tell each other about DICOM.
namespace ks::io {

inline constexpr std::string_view run_length_syntax = "1.2.840.10008.1.2.5";

struct DicomHeader {
  DicomElements elements;
  DicomElements modality_table;  // the first item of each sequence of look-up tables
  DicomElements voi_table;
  std::vector<DicomElements> ultrasound_regions;
  std::vector<DicomElements> frame_rescales;  // each frame's slope and intercept, in an enhanced file
  std::string transfer_syntax;
  bool big_endian = false;
  bool compressed = false;        // frame by frame
  std::int64_t pixel_offset = 0;  // in the file
  std::int64_t pixel_bytes = 0;   // the length that the header gives, unless compressed
  bool pixels_are_words = false;  // if so, a big-endian file swaps even 8-bit samples
  bool pixels_are_floats = false;
  std::string inflated_pixels;  // only of a file that is deflated as a whole
};

struct CompressedFrame {
  DicomElements elements;
  std::string transfer_syntax;
  std::size_t decoded_bytes = 0;
  std::string_view bytes;
};

std::string pack(const DicomHeader& header);
std::string pack(const CompressedFrame& frame);
// Unpacking throws Error if the message is cut short. An unpacked frame's bytes point into the message.
DicomHeader unpack_header(std::string_view message);
CompressedFrame unpack_frame(std::string_view message);

// Whether the file that begins with these bytes is deflated as a whole.
inline constexpr std::size_t dicom_head_bytes = 1024;
inline bool is_deflated(std::string_view head) {
  return head.find("1.2.840.10008.1.2.1.99") != std::string_view::npos;
}

}  // namespace ks::io

#pragma once

#include <stop_token>

#include "io/file/input_file.h"
#include "io/messages/dicom.h"

// GDCM aborts or hangs on many a damaged file, so it runs in the helper program. The functions here throw
// Error, or Cancelled as soon as `stop` asks.
namespace ks::io {

// Reads the file up to where its pixels begin.
DicomHeader read_dicom_header(const InputFile& file, const std::stop_token& stop);

// The frame's samples, with those of a pixel side by side and in this machine's byte order.
std::string decompress_dicom_frame(const CompressedFrame& frame, const std::stop_token& stop);

}  // namespace ks::io

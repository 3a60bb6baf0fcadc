#include "io/dicom/decoder.h"

#include <fmt/core.h>

#include "io/file/helper_call.h"

namespace ks::io {
namespace {

// GDCM allocates whatever length an element claims.
constexpr std::size_t dicom_memory = std::size_t{512} << 20;

// Sends a request to the helper, and returns its answer. Returns nothing if GDCM failed.
std::optional<std::string> ask_gdcm(const platform::HelperRequest& request, const std::stop_token& stop) {
  static platform::Helper helper(platform::helper_program(), "dicom");
  return ask_helper(helper, "DICOM", request, stop);
}

}  // namespace

DicomHeader read_dicom_header(const InputFile& file, const std::stop_token& stop) {
  if (const auto answer =
          ask_gdcm({std::to_string(file.size()), file.stream(), helper_deadline, dicom_memory}, stop))
    return unpack_header(*answer);
  if (is_deflated(file.head(dicom_head_bytes)))
    throw Error(
        "the deflated DICOM file is damaged, cut short, or past the limit of 512 MB; export it uncompressed");
  throw Error("the DICOM file is damaged or cut short; export or copy it again");
}

std::string decompress_dicom_frame(const CompressedFrame& frame, const std::stop_token& stop) {
  // JPEG 2000 holds four bytes for each sample, and GDCM copies a frame several times.
  const std::size_t memory = dicom_memory + 16 * (frame.decoded_bytes + frame.bytes.size());
  std::optional<std::string> samples = ask_gdcm({pack(frame), nullptr, helper_deadline, memory}, stop);
  if (samples && samples->size() == frame.decoded_bytes) return std::move(*samples);
  throw Error(fmt::format(
      "a frame is damaged, or GDCM cannot decode its compression ({}); export it again, uncompressed",
      frame.transfer_syntax));
}

}  // namespace ks::io

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "io/dicom/calibration.h"
#include "io/dicom/decoder.h"
#include "io/dicom/pixel_layout.h"
#include "io/pictures/jpeg.h"
#include "io/pictures/readers.h"
#include "io/source/warnings.h"

// Frames are found and read one by one, where GDCM's own reader would hold the whole clip in memory, and
// refuse one that is cut short.
namespace ks::io {
namespace {

using Fragments = std::vector<ByteRange>;

// How JPEG, JPEG-LS, a bare JPEG 2000 stream and a JP2 file begin.
bool begins_a_picture(std::string_view start) {
  return start.starts_with("\xFF\xD8\xFF") || start.starts_with("\xFF\x4F\xFF\x51") ||
         start.ends_with("jP  ");
}

// The fragments of the compressed pixels. The last may reach past the end of the file.
Fragments find_fragments(const InputFile& file, const DicomHeader& header, const std::stop_token& stop) {
  constexpr std::uint32_t item = 0xE000'FFFE;
  constexpr int item_header = 8;
  Fragments fragments;
  for (std::int64_t place = header.pixel_offset;;) {
    throw_if_stopped(stop);
    const std::string start = file.bytes(place, item_header);
    if (start.size() < item_header || number_at(start, 0, 4, false) != item) return fragments;
    const ByteRange fragment{place + item_header, number_at(start, 4, 4, false)};
    // The first item is a table of offsets, which is often empty or wrong.
    if (place > header.pixel_offset) fragments.push_back(fragment);
    place = fragment.offset + fragment.bytes;
  }
}

// Each frame's fragments, as far as the file holds whole frames.
std::vector<Fragments> find_compressed_frames(const InputFile& file, const DicomHeader& header,
                                              const std::stop_token& stop) {
  std::vector<Fragments> frames;
  for (const ByteRange& fragment : find_fragments(file, header, stop)) {
    if (frames.empty() || header.transfer_syntax == run_length_syntax ||
        begins_a_picture(file.bytes(fragment.offset, 8)))
      frames.emplace_back();
    frames.back().push_back(fragment);
    if (fragment.offset + fragment.bytes > file.size()) frames.pop_back();
  }
  return frames;
}

// Some programs wrap an ordinary JPEG and call it RGB, though the JPEG itself says that it holds luma and
// chroma.
void correct_jpeg_colours(DicomHeader& header, const InputFile& file, const std::vector<Fragments>& frames) {
  const bool is_baseline_jpeg = header.transfer_syntax == "1.2.840.10008.1.2.4.50" && !frames.empty();
  if (is_baseline_jpeg && header.elements.text(DicomTag::colours) == "RGB" &&
      is_ycbcr_jpeg(file, frames.front().front().offset))
    header.elements.replace(DicomTag::colours, "YBR_FULL");
}

// MPEG-2, H.264 and HEVC are one stream, cut into fragments anywhere.
Pictures read_dicom_video(const std::shared_ptr<const InputFile>& file, const DicomHeader& header,
                          const std::stop_token& stop) {
  Fragments fragments = find_fragments(*file, header, stop);
  if (fragments.empty()) throw Error("the DICOM file is cut short before its video; export or copy it again");
  fragments.back().bytes = std::min(fragments.back().bytes, file->size() - fragments.back().offset);
  Pictures video = read_with_ffmpeg(std::make_shared<const InputFile>(file, std::move(fragments)), stop);
  video.info.format = "DICOM";
  if (stated_rate(header.elements) > 0)
    std::erase_if(video.info.warnings,
                  [](const std::string& text) { return text.starts_with(no_rate_warning); });
  calibrate(video.info, header);
  return video;
}

class DicomFile {
 public:
  DicomFile(std::shared_ptr<const InputFile> file, DicomHeader header,
            std::vector<Fragments> compressed_frames)
      : file_(std::move(file)),
        header_(std::move(header)),
        compressed_frames_(std::move(compressed_frames)),
        layout_(header_.elements, header_.compressed, GreyTransform(header_)) {}

  SourceInfo describe() const {
    SourceInfo info = layout_.info();
    const double stated = header_.elements.number(DicomTag::frames, static_cast<double>(frames_held()));
    const auto promised = static_cast<int>(std::clamp<double>(stated, 1, std::numeric_limits<int>::max()));
    info.frames = static_cast<int>(std::min<std::int64_t>(promised, frames_held()));
    if (info.frames == 0)
      throw Error("the DICOM file is cut short before the end of its first frame; export or copy it again");
    if (info.frames < promised)
      info.warnings.push_back(
          fmt::format("the clip is cut short; it ends after {} of {} frames", info.frames, promised));
    calibrate(info, header_);
    return info;
  }

  Buffer decode(int frame, const std::stop_token& stop) const {
    return layout_.picture(header_.compressed ? decompressed(frame, stop) : stored(frame), frame);
  }

 private:
  std::int64_t frames_held() const {
    if (header_.compressed) return std::ssize(compressed_frames_);
    const std::int64_t there =
        header_.inflated_pixels.empty() ? file_->size() - header_.pixel_offset : header_.pixel_bytes;
    return std::min(there, header_.pixel_bytes) / static_cast<std::int64_t>(layout_.frame_bytes());
  }

  std::string decompressed(int frame, const std::stop_token& stop) const {
    std::string bytes;
    for (const ByteRange& fragment : compressed_frames_[frame])
      bytes += file_->bytes(fragment.offset, fragment.bytes);
    return decompress_dicom_frame({header_.elements, header_.transfer_syntax, layout_.frame_bytes(), bytes},
                                  stop);
  }

  std::string stored(int frame) const {
    const std::size_t count = layout_.frame_bytes();
    const std::size_t start = frame * count;
    if (!header_.inflated_pixels.empty()) return header_.inflated_pixels.substr(start, count);
    const std::size_t swapped =
        header_.big_endian ? std::max<std::size_t>(layout_.sample_bytes(), header_.pixels_are_words ? 2 : 1)
                           : 1;
    // A frame of 8-bit samples may begin or end in the middle of a word.
    const std::size_t before = start % swapped;
    std::string bytes = file_->bytes(header_.pixel_offset + static_cast<std::int64_t>(start - before),
                                     round_up(before + count, swapped));
    for (std::size_t i = 0; swapped > 1 && i + swapped <= bytes.size(); i += swapped)
      std::ranges::reverse(std::span(bytes).subspan(i, swapped));
    return std::move(bytes.erase(0, before));
  }

  std::shared_ptr<const InputFile> file_;
  DicomHeader header_;
  std::vector<Fragments> compressed_frames_;
  PixelLayout layout_;
};

}  // namespace

Pictures read_dicom(const std::shared_ptr<const InputFile>& file, const std::stop_token& stop) {
  DicomHeader header = read_dicom_header(*file, stop);
  if (header.pixels_are_floats)
    throw Error("it is DICOM with floating-point pixels, which cannot be read; export it as TIFF or NIfTI");
  if (header.pixel_bytes == 0) {
    if (file->head(dicom_head_bytes).find("1.2.840.10008.1.3.10") != std::string::npos)
      throw Error("it is a DICOMDIR, which only lists other files; open the folder that holds the images");
    throw Error("the DICOM file holds no picture, or is cut short; open one with an image or a clip");
  }
  if (header.compressed && header.transfer_syntax.starts_with("1.2.840.10008.1.2.4.10"))
    return read_dicom_video(file, header, stop);
  std::vector<Fragments> frames;
  if (header.compressed) frames = find_compressed_frames(*file, header, stop);
  correct_jpeg_colours(header, *file, frames);
  const auto dicom = std::make_shared<const DicomFile>(file, std::move(header), std::move(frames));
  return {dicom->describe(),
          [dicom](int frame, const std::stop_token& token) { return Decoded{dicom->decode(frame, token)}; }};
}

}  // namespace ks::io

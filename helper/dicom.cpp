// All that is asked of GDCM.

#include <gdcmImage.h>
#include <gdcmJPEG2000Codec.h>
#include <gdcmJPEGCodec.h>
#include <gdcmJPEGLSCodec.h>
#include <gdcmMediaStorage.h>
#include <gdcmReader.h>
#include <gdcmSequenceOfFragments.h>
#include <gdcmSequenceOfItems.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "helper/jobs.h"
#include "io/messages/dicom.h"
#include "platform/files.h"

namespace ks::helper {
namespace {

constexpr std::uint32_t pixel_data = 0x7FE0'0010;
constexpr std::uint32_t float_pixel_data = 0x7FE0'0008;
constexpr std::uint32_t double_pixel_data = 0x7FE0'0009;
constexpr std::uint32_t modality_tables = 0x0028'3000;
constexpr std::uint32_t voi_tables = 0x0028'3010;
constexpr std::uint32_t rescale_group = 0x0028'9145;
constexpr std::uint32_t ultrasound_regions = 0x0018'6011;
constexpr std::uint32_t shared_groups = 0x5200'9229;
constexpr std::uint32_t groups_by_frame = 0x5200'9230;
// In those groups: the spacing, the window, and the slope and intercept.
constexpr std::array<std::uint32_t, 3> group_members{0x0028'9110, 0x0028'9132, rescale_group};
constexpr std::string_view jpeg_2000_syntax = "1.2.840.10008.1.2.4.90";

using io::DicomElements;
using io::DicomHeader;
using io::DicomTag;

std::string bytes_at(std::FILE* file, std::int64_t offset, std::size_t count) {
  std::string bytes(offset < 0 ? 0 : count, '\0');
  bytes.resize(platform::read_at(file, offset, bytes));
  return bytes;
}

// A stream with a place of its own in the file. The descriptor's place is shared with the program.
class FileBuffer final : public std::streambuf {
 public:
  // `head` stands in for the file's first bytes.
  FileBuffer(std::FILE* file, std::int64_t size, std::string head)
      : file_(file), size_(size), head_(std::move(head)) {}

  std::int64_t place() const { return start_ + (gptr() - eback()); }

 private:
  int_type underflow() override {
    start_ = place();
    bytes_ = start_ < std::ssize(head_) ? head_.substr(start_) : bytes_at(file_, start_, 4096);
    setg(bytes_.data(), bytes_.data(), bytes_.data() + bytes_.size());
    return bytes_.empty() ? traits_type::eof() : traits_type::to_int_type(bytes_.front());
  }

  int_type pbackfail(int_type /*byte*/) override {
    return seekpos(place() - 1, std::ios::in) < 0 ? traits_type::eof() : underflow();
  }

  pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode mode) override {
    if (from == std::ios::cur && offset == 0) return place();
    if (from != std::ios::beg) offset += from == std::ios::cur ? place() : size_;
    return seekpos(offset, mode);
  }

  pos_type seekpos(pos_type to, std::ios::openmode /*mode*/) override {
    if (to < 0) return -1;
    start_ = to;
    setg(nullptr, nullptr, nullptr);
    return to;
  }

  std::FILE* file_;
  std::int64_t size_;
  std::string head_;
  std::int64_t start_ = 0;
  std::string bytes_;
};

std::string bytes_of(const gdcm::DataElement& element) {
  const gdcm::ByteValue* value = element.GetByteValue();
  return value == nullptr || value->GetPointer() == nullptr
             ? ""
             : std::string(value->GetPointer(), value->GetLength());
}

// Only from the groups that describe the picture. An element that is there already stays.
void add_elements(const gdcm::DataSet& from, DicomElements& to) {
  for (const gdcm::DataElement& element : from.GetDES()) {
    const auto tag = static_cast<DicomTag>(element.GetTag().GetElementTag());
    const int group = element.GetTag().GetGroup();
    constexpr std::array others{DicomTag::acquisition_time, DicomTag::series_description,
                                DicomTag::display_rate, DicomTag::presentation_shape};
    if (group != 0x18 && group != 0x20 && group != 0x28 && std::ranges::count(others, tag) == 0) continue;
    if (std::string bytes = bytes_of(element); !bytes.empty()) to.add(tag, std::move(bytes));
  }
}

std::vector<gdcm::DataSet> items_of(const gdcm::DataSet& set, std::uint32_t tag, std::size_t most) {
  std::vector<gdcm::DataSet> items;
  if (!set.FindDataElement(gdcm::Tag(tag))) return items;
  const gdcm::SmartPointer<gdcm::SequenceOfItems> sequence =
      set.GetDataElement(gdcm::Tag(tag)).GetValueAsSQ();
  const std::size_t count =
      sequence.GetPointer() == nullptr ? 0 : std::min(most, sequence->GetNumberOfItems());
  for (std::size_t item = 1; item <= count; ++item)
    items.push_back(sequence->GetItem(item).GetNestedDataSet());
  return items;
}

void take_elements(const gdcm::DataSet& set, DicomHeader& header) {
  add_elements(set, header.elements);
  for (const std::uint32_t groups : {shared_groups, groups_by_frame}) {
    for (const gdcm::DataSet& group : items_of(set, groups, 1)) {
      for (const std::uint32_t member : group_members) {
        for (const gdcm::DataSet& item : items_of(group, member, 1)) add_elements(item, header.elements);
      }
    }
  }
  constexpr std::size_t most_frames = 100'000;
  for (const gdcm::DataSet& group : items_of(set, groups_by_frame, most_frames)) {
    DicomElements& rescale = header.frame_rescales.emplace_back();
    for (const gdcm::DataSet& item : items_of(group, rescale_group, 1)) add_elements(item, rescale);
  }
  for (const gdcm::DataSet& item : items_of(set, modality_tables, 1))
    add_elements(item, header.modality_table);
  for (const gdcm::DataSet& item : items_of(set, voi_tables, 1)) add_elements(item, header.voi_table);
  header.pixels_are_floats =
      set.FindDataElement(gdcm::Tag(float_pixel_data)) || set.FindDataElement(gdcm::Tag(double_pixel_data));
  constexpr std::size_t most_regions = 64;
  for (const gdcm::DataSet& region : items_of(set, ultrasound_regions, most_regions))
    add_elements(region, header.ultrasound_regions.emplace_back());
}

// GDCM has stopped behind the tag, the type if the file gives types, and the length of the last element.
void locate_pixels(std::FILE* file, std::int64_t place, DicomHeader& header) {
  const std::string before = bytes_at(file, place - 12, 12);
  const auto tag_at = [&](int offset) {
    return number_at(before, offset, 2, header.big_endian) << 16 |
           number_at(before, offset + 2, 2, header.big_endian);
  };
  if (tag_at(0) != pixel_data && tag_at(4) != pixel_data) return;
  header.pixel_offset = place;
  header.pixel_bytes = number_at(before, 8, 4, header.big_endian);
  header.pixels_are_words = before.substr(4, 2) == "OW";
  header.compressed = header.pixel_bytes == 0xFFFF'FFFF;
}

// GDCM refuses a whole file for a compression that it does not know, though all such have the same header.
// This puts one that it knows in its place, and returns the true one, or nothing if there is no need.
std::string disguise_unknown_syntax(std::string& head) {
  const std::size_t start = head.find("1.2.840.10008.1.2.4.");
  if (start == std::string::npos) return "";
  std::string syntax = head.substr(start, head.find_first_not_of("0123456789.", start) - start);
  if (syntax.size() < jpeg_2000_syntax.size() ||
      gdcm::TransferSyntax(gdcm::TransferSyntax::GetTSType(syntax.c_str())).IsValid())
    return "";
  std::string known(jpeg_2000_syntax);
  known.resize(syntax.size());
  head.replace(start, known.size(), known);
  return syntax;
}

DicomHeader parse_header(std::FILE* file, std::int64_t size) {
  std::string head = bytes_at(file, 0, io::dicom_head_bytes);
  const std::string unknown_syntax = disguise_unknown_syntax(head);
  FileBuffer buffer(file, size, head);
  std::istream stream(&buffer);
  gdcm::Reader reader;
  reader.SetStream(stream);
  // A deflated file has no place at which to stop and come back to.
  const bool deflated = io::is_deflated(head);
  const gdcm::Tag pixels(pixel_data);
  if (!(deflated ? reader.Read() : reader.ReadUpToTag(pixels, {pixels})))
    throw Error("GDCM cannot read the header");

  const gdcm::DataSet& set = reader.GetFile().GetDataSet();
  // GDCM takes the end of a file that is cut short for the end of its header.
  gdcm::MediaStorage kind;
  const bool is_image = kind.SetFromHeader(reader.GetFile().GetHeader()) && gdcm::MediaStorage::IsImage(kind);
  if (set.IsEmpty() ||
      (is_image && !set.FindDataElement(gdcm::Tag(static_cast<std::uint32_t>(DicomTag::rows)))))
    throw Error("the header is cut short");
  const gdcm::TransferSyntax& syntax = reader.GetFile().GetHeader().GetDataSetTransferSyntax();
  DicomHeader header;
  header.transfer_syntax = syntax.IsValid() ? syntax.GetString() : "";
  if (header.transfer_syntax == jpeg_2000_syntax && !unknown_syntax.empty())
    header.transfer_syntax = unknown_syntax;
  header.big_endian = syntax == gdcm::TransferSyntax::ExplicitVRBigEndian;
  take_elements(set, header);
  if (!deflated) {
    locate_pixels(file, buffer.place(), header);
  } else if (set.FindDataElement(pixels)) {
    header.inflated_pixels = bytes_of(set.GetDataElement(pixels));
    header.pixel_bytes = std::ssize(header.inflated_pixels);
  }
  return header;
}

// Decodes the frame's bytes, or a part of them, to that format.
std::string decode_samples(const io::CompressedFrame& frame, std::string_view bytes,
                           gdcm::TransferSyntax syntax, const gdcm::PixelFormat& format) {
  gdcm::Fragment fragment;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is the next argument
  fragment.SetByteValue(bytes.data(), static_cast<std::uint32_t>(bytes.size()));
  const gdcm::SmartPointer<gdcm::SequenceOfFragments> fragments = gdcm::SequenceOfFragments::New();
  fragments->AddFragment(fragment);
  gdcm::DataElement pixels{gdcm::Tag(pixel_data)};
  pixels.SetValue(*fragments);
  pixels.SetVLToUndefined();

  const std::string colours(format.GetSamplesPerPixel() == 1 ? "MONOCHROME2"
                                                             : frame.elements.text(DicomTag::colours));
  gdcm::Image image;
  image.SetNumberOfDimensions(2);
  image.SetColumns(frame.elements.as_int(DicomTag::columns));
  image.SetRows(frame.elements.as_int(DicomTag::rows));
  image.SetPixelFormat(format);
  image.SetPhotometricInterpretation(gdcm::PhotometricInterpretation::GetPIType(colours.c_str()));
  image.SetTransferSyntax(syntax);
  image.SetDataElement(pixels);
  std::string samples(std::size_t{format.GetPixelSize()} * image.GetColumns() * image.GetRows(), '\0');
  // Decoding may correct the image's description, and then the bytes are not what the program expects.
  const auto fits = [&] { return image.GetBufferLength() == samples.size(); };
  if (!fits() || !image.GetBuffer(samples.data()) || !fits()) throw Error("GDCM cannot decode the frame");
  return samples;
}

// Run-length coding keeps a segment for each byte of each channel, the highest byte first. GDCM joins those
// of deep colour wrongly, so each is decoded as a picture of its own.
std::string decode_by_segments(const io::CompressedFrame& frame, const gdcm::PixelFormat& format) {
  constexpr std::size_t table_bytes = 64;
  const std::size_t segments = format.GetPixelSize();
  const std::size_t sample_bytes = format.GetBitsAllocated() / 8;
  if (number_at(frame.bytes, 0, 4, false) != segments)
    throw Error("the frame has the wrong number of segments");
  std::string table(table_bytes, '\0');
  table[0] = 1;
  table[4] = table_bytes;
  std::string samples(frame.decoded_bytes, '\0');
  for (std::size_t segment = 0; segment < segments; ++segment) {
    const std::size_t start = number_at(frame.bytes, 4 + 4 * segment, 4, false);
    const std::size_t end =
        segment + 1 < segments ? number_at(frame.bytes, 8 + 4 * segment, 4, false) : frame.bytes.size();
    const std::string plane =
        decode_samples(frame, table + std::string(frame.bytes.substr(start, end - start)),
                       gdcm::TransferSyntax::RLELossless, gdcm::PixelFormat(1, 8, 8, 7, 0));
    const std::size_t place =
        segment / sample_bytes * sample_bytes + sample_bytes - 1 - segment % sample_bytes;
    for (std::size_t pixel = 0; pixel < plane.size(); ++pixel)
      samples.at(pixel * segments + place) = plane[pixel];
  }
  return samples;
}

// Whether the compressed stream has 8-bit samples, whatever the header allocates for them.
bool is_coded_in_bytes(const io::CompressedFrame& frame, gdcm::TransferSyntax syntax,
                       const gdcm::PixelFormat& format) {
  gdcm::JPEGCodec jpeg;
  gdcm::JPEGLSCodec jpeg_ls;
  gdcm::JPEG2000Codec jpeg_2000;
  for (gdcm::ImageCodec* codec : std::array<gdcm::ImageCodec*, 3>{&jpeg, &jpeg_ls, &jpeg_2000}) {
    if (!codec->CanDecode(syntax)) continue;
    codec->SetPixelFormat(format);
    std::istringstream stream{std::string(frame.bytes)};
    return codec->GetHeaderInfo(stream, syntax) && codec->GetPixelFormat().GetBitsAllocated() == 8;
  }
  return false;
}

std::string decompress(const io::CompressedFrame& frame) {
  const auto word = [&](DicomTag tag, int otherwise) {
    return static_cast<std::uint16_t>(frame.elements.as_int(tag, otherwise));
  };
  const std::uint16_t bits = word(DicomTag::bits_allocated, 8);
  const std::uint16_t stored = word(DicomTag::bits_stored, bits);
  const std::uint16_t channels = word(DicomTag::samples, 1);
  const std::uint16_t is_signed = word(DicomTag::is_signed, 0);
  const gdcm::PixelFormat format(channels, bits, stored, word(DicomTag::high_bit, stored - 1), is_signed);
  // High-throughput JPEG 2000 has syntaxes of its own, but the same decoder.
  const std::string name(frame.transfer_syntax.starts_with("1.2.840.10008.1.2.4.20") ? jpeg_2000_syntax
                                                                                     : frame.transfer_syntax);
  const gdcm::TransferSyntax syntax = gdcm::TransferSyntax::GetTSType(name.c_str());
  if (name == io::run_length_syntax && channels > 1 && bits > 8) return decode_by_segments(frame, format);
  if (bits != 16 || stored > 8 || !is_coded_in_bytes(frame, syntax, format))
    return decode_samples(frame, frame.bytes, syntax, format);
  std::string words;
  for (const char byte : decode_samples(frame, frame.bytes, syntax,
                                        gdcm::PixelFormat(channels, 8, stored, stored - 1, is_signed)))
    words += {byte, '\0'};
  return words;
}

}  // namespace

std::string answer_dicom(std::string_view request, std::FILE* file) {
  if (file == nullptr) return decompress(io::unpack_frame(request));
  return io::pack(parse_header(file, std::stoll(std::string(request))));
}

}  // namespace ks::helper

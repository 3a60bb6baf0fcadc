// All that is asked of GDCM.

#include <gdcmImage.h>
#include <gdcmReader.h>
#include <gdcmSequenceOfFragments.h>
#include <gdcmSequenceOfItems.h>

#include <array>
#include <istream>

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "helper/jobs.h"
#include "io/messages/dicom.h"
#include "platform/files.h"

namespace ks::helper {
namespace {

constexpr std::uint32_t pixel_data = 0x7FE0'0010;
constexpr std::uint32_t ultrasound_regions = 0x0018'6011;
constexpr std::uint32_t shared_groups = 0x5200'9229;
constexpr std::uint32_t groups_by_frame = 0x5200'9230;
// In those groups: the spacing, the window, and the slope and intercept.
constexpr std::array<std::uint32_t, 3> group_members{0x0028'9110, 0x0028'9132, 0x0028'9145};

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
  FileBuffer(std::FILE* file, std::int64_t size) : file_(file), size_(size) {}

  std::int64_t place() const { return start_ + (gptr() - eback()); }

 private:
  int_type underflow() override {
    start_ = place();
    bytes_ = bytes_at(file_, start_, 4096);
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
    if (group != 0x18 && group != 0x28 && tag != DicomTag::display_rate) continue;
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

DicomHeader parse_header(std::FILE* file, std::int64_t size) {
  FileBuffer buffer(file, size);
  std::istream stream(&buffer);
  gdcm::Reader reader;
  reader.SetStream(stream);
  // A deflated file has no place at which to stop and come back to.
  const bool deflated = io::is_deflated(bytes_at(file, 0, io::dicom_head_bytes));
  const gdcm::Tag pixels(pixel_data);
  if (!(deflated ? reader.Read() : reader.ReadUpToTag(pixels, {pixels})))
    throw Error("GDCM cannot read the header");

  const gdcm::DataSet& set = reader.GetFile().GetDataSet();
  const gdcm::TransferSyntax& syntax = reader.GetFile().GetHeader().GetDataSetTransferSyntax();
  DicomHeader header;
  header.transfer_syntax = syntax.IsValid() ? syntax.GetString() : "";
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

std::string decompress(const io::CompressedFrame& frame) {
  const DicomElements& elements = frame.elements;
  gdcm::Fragment fragment;
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is the next argument
  fragment.SetByteValue(frame.bytes.data(), static_cast<std::uint32_t>(frame.bytes.size()));
  const gdcm::SmartPointer<gdcm::SequenceOfFragments> fragments = gdcm::SequenceOfFragments::New();
  fragments->AddFragment(fragment);
  gdcm::DataElement pixels{gdcm::Tag(pixel_data)};
  pixels.SetValue(*fragments);
  pixels.SetVLToUndefined();

  const auto word = [&](DicomTag tag, int otherwise) {
    return static_cast<std::uint16_t>(elements.as_int(tag, otherwise));
  };
  const std::uint16_t bits = word(DicomTag::bits_allocated, 8);
  const std::uint16_t stored = word(DicomTag::bits_stored, bits);
  const std::uint16_t channels = word(DicomTag::samples, 1);
  const std::string colours(channels == 1 ? "MONOCHROME2" : elements.text(DicomTag::colours));
  gdcm::Image image;
  image.SetNumberOfDimensions(2);
  image.SetColumns(word(DicomTag::columns, 0));
  image.SetRows(word(DicomTag::rows, 0));
  image.SetPixelFormat(gdcm::PixelFormat(channels, bits, stored, word(DicomTag::high_bit, stored - 1),
                                         word(DicomTag::is_signed, 0)));
  image.SetPhotometricInterpretation(gdcm::PhotometricInterpretation::GetPIType(colours.c_str()));
  image.SetTransferSyntax(gdcm::TransferSyntax::GetTSType(frame.transfer_syntax.c_str()));
  image.SetDataElement(pixels);
  // Decoding may correct the image's description, and then the bytes are not what the program expects.
  const auto fits = [&] { return image.GetBufferLength() == frame.decoded_bytes; };
  std::string samples(frame.decoded_bytes, '\0');
  if (!fits() || !image.GetBuffer(samples.data()) || !fits()) throw Error("GDCM cannot decode the frame");
  return samples;
}

}  // namespace

std::string answer_dicom(std::string_view request, std::FILE* file) {
  if (file == nullptr) return decompress(io::unpack_frame(request));
  return io::pack(parse_header(file, std::stoll(std::string(request))));
}

}  // namespace ks::helper

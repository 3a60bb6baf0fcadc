#include "io/messages/dicom.h"

#include "core/base/bytes.h"
#include "core/base/error.h"

namespace ks::io {
namespace {

// A message is a run of numbers of eight bytes, and of strings that each follow their length.
class Packer {
 public:
  void put(std::uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) message_ += static_cast<char>(number >> shift);
  }
  void put(std::string_view bytes) {
    put(bytes.size());
    message_ += bytes;
  }
  void put(const DicomElements& elements) {
    put(elements.all().size());
    for (const auto& [tag, bytes] : elements.all()) {
      put(static_cast<std::uint64_t>(tag));
      put(bytes);
    }
  }
  std::string finish() { return std::move(message_); }

 private:
  std::string message_;
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view message) : rest_(message) {}

  std::uint64_t number() { return unsigned_in(take(8), false); }
  std::string_view bytes() { return take(number()); }
  DicomElements elements() {
    DicomElements all;
    for (std::uint64_t count = number(); count > 0; --count) {
      const auto tag = static_cast<DicomTag>(number());
      all.add(tag, std::string(bytes()));
    }
    return all;
  }

 private:
  std::string_view take(std::size_t count) {
    if (count > rest_.size())
      throw Error("kernelscope-helper is of another version; install KernelScope again");
    const std::string_view front = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return front;
  }

  std::string_view rest_;
};

}  // namespace

std::string pack(const DicomHeader& header) {
  Packer out;
  out.put(header.elements);
  out.put(header.ultrasound_regions.size());
  for (const DicomElements& region : header.ultrasound_regions) out.put(region);
  out.put(header.transfer_syntax);
  for (const bool flag : {header.big_endian, header.compressed, header.pixels_are_words})
    out.put(flag ? 1U : 0U);
  out.put(header.pixel_offset);
  out.put(header.pixel_bytes);
  out.put(header.inflated_pixels);
  return out.finish();
}

DicomHeader unpack_header(std::string_view message) {
  Unpacker in(message);
  DicomHeader header;
  header.elements = in.elements();
  for (std::uint64_t count = in.number(); count > 0; --count)
    header.ultrasound_regions.push_back(in.elements());
  header.transfer_syntax = in.bytes();
  for (bool* flag : {&header.big_endian, &header.compressed, &header.pixels_are_words})
    *flag = in.number() != 0;
  header.pixel_offset = static_cast<std::int64_t>(in.number());
  header.pixel_bytes = static_cast<std::int64_t>(in.number());
  header.inflated_pixels = in.bytes();
  return header;
}

std::string pack(const CompressedFrame& frame) {
  Packer out;
  out.put(frame.elements);
  out.put(frame.transfer_syntax);
  out.put(frame.decoded_bytes);
  out.put(frame.bytes);
  return out.finish();
}

CompressedFrame unpack_frame(std::string_view message) {
  Unpacker in(message);
  return {in.elements(), std::string(in.bytes()), in.number(), in.bytes()};
}

}  // namespace ks::io

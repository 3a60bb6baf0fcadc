#include "io/messages/dicom.h"

#include "core/base/packing.h"

namespace ks::io {
namespace {

void put_elements(Packer& out, const DicomElements& elements) {
  out.put(elements.all().size());
  for (const auto& [tag, bytes] : elements.all()) {
    out.put(static_cast<std::uint64_t>(tag));
    out.put(bytes);
  }
}

DicomElements take_elements(Unpacker& in) {
  DicomElements all;
  for (std::uint64_t count = in.number(); count > 0; --count) {
    const auto tag = static_cast<DicomTag>(in.number());
    all.add(tag, std::string(in.bytes()));
  }
  return all;
}

}  // namespace

std::string pack(const DicomHeader& header) {
  Packer out;
  for (const DicomElements* elements : {&header.elements, &header.modality_table, &header.voi_table})
    put_elements(out, *elements);
  for (const std::vector<DicomElements>* list : {&header.ultrasound_regions, &header.frame_rescales}) {
    out.put(list->size());
    for (const DicomElements& elements : *list) put_elements(out, elements);
  }
  out.put(header.transfer_syntax);
  for (const bool flag :
       {header.big_endian, header.compressed, header.pixels_are_words, header.pixels_are_floats})
    out.put(flag ? 1U : 0U);
  out.put(header.pixel_offset);
  out.put(header.pixel_bytes);
  out.put(header.inflated_pixels);
  return out.finish();
}

DicomHeader unpack_header(std::string_view message) {
  Unpacker in(message);
  DicomHeader header;
  for (DicomElements* elements : {&header.elements, &header.modality_table, &header.voi_table})
    *elements = take_elements(in);
  for (std::vector<DicomElements>* list : {&header.ultrasound_regions, &header.frame_rescales}) {
    for (std::uint64_t count = in.number(); count > 0; --count) list->push_back(take_elements(in));
  }
  header.transfer_syntax = in.bytes();
  for (bool* flag :
       {&header.big_endian, &header.compressed, &header.pixels_are_words, &header.pixels_are_floats})
    *flag = in.number() != 0;
  header.pixel_offset = static_cast<std::int64_t>(in.number());
  header.pixel_bytes = static_cast<std::int64_t>(in.number());
  header.inflated_pixels = in.bytes();
  return header;
}

std::string pack(const CompressedFrame& frame) {
  Packer out;
  put_elements(out, frame.elements);
  out.put(frame.transfer_syntax);
  out.put(frame.decoded_bytes);
  out.put(frame.bytes);
  return out.finish();
}

CompressedFrame unpack_frame(std::string_view message) {
  Unpacker in(message);
  return {take_elements(in), std::string(in.bytes()), in.number(), in.bytes()};
}

}  // namespace ks::io

#include "io/source/chunks.h"

#include <libexif/exif-data.h>

#include <algorithm>

namespace ks::io {
namespace {

constexpr std::int64_t chunk_header = 8;
constexpr std::size_t max_chunk_names = 256;

}  // namespace

Chunks png_chunks(const InputFile& file) {
  constexpr int signature = 8;
  constexpr int checksum = 4;
  Chunks chunks;
  for (std::int64_t place = signature; chunks.size() < max_chunk_names;) {
    const std::string head = file.bytes(place, chunk_header);
    if (head.size() < chunk_header || head.ends_with("IEND") || head.back() == '\0') break;
    const ByteRange content{place + chunk_header, number_at(head, 0, 4, true)};
    chunks.emplace(head.substr(4), content);
    place = content.offset + content.bytes + checksum;
  }
  return chunks;
}

Chunks webp_chunks(const InputFile& file) {
  constexpr int signature = 12;
  Chunks chunks;
  for (std::int64_t place = signature; chunks.size() < max_chunk_names;) {
    const std::string head = file.bytes(place, chunk_header);
    if (head.size() < chunk_header || head.front() == '\0') break;
    const ByteRange content{place + chunk_header, number_at(head, 4, 4, false)};
    chunks.emplace(head.substr(0, 4), content);
    place = content.offset + content.bytes + content.bytes % 2;
  }
  return chunks;
}

std::int64_t first_gif_block(const InputFile& file) {
  const auto flags = number_at(file.bytes(10, 1), 0, 1, false);
  return 13 + ((flags & 0x80) != 0 ? 6 << (flags & 7) : 0);  // the header, and the palette
}

int first_gif_delay(const InputFile& file) {
  const std::string head = file.head(1 << 20);
  const auto byte = [&](std::size_t place) { return number_at(head, place, 1, false); };
  // Each extension is a mark, a label and blocks that begin with their lengths.
  for (auto place = static_cast<std::size_t>(first_gif_block(file)); byte(place) == '!'; ++place) {
    if (byte(place + 1) == 0xF9) return static_cast<int>(number_at(head, place + 4, 2, false));
    for (place += 2; byte(place) != 0;) place += byte(place) + 1;
  }
  return 0;
}

Orientation exif_orientation(std::string_view exif) {
  const std::string mark("Exif\0\0", 6);
  const std::string block = (exif.starts_with(mark) ? "" : mark) + std::string(exif);
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()),
      exif_data_unref);
  const ExifEntry* entry =
      data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return {};
  return orientation_of_tag(exif_get_short(entry->data, exif_data_get_byte_order(data.get())));
}

Orientation exif_orientation(const InputFile& file, const Chunks& chunks, const std::string& name) {
  constexpr std::int64_t most_bytes = 1 << 16;  // all that libexif reads
  const auto found = chunks.find(name);
  if (found == chunks.end()) return {};
  return exif_orientation(file.bytes(found->second.offset, std::min(found->second.bytes, most_bytes)));
}

}  // namespace ks::io

#include "io/results/result_writer.h"

#include <fmt/format.h>
#include <stb_image_write.h>

#include <algorithm>

#include "core/base/error.h"
#include "io/file/paths.h"
#include "io/formats/npy_header.h"

namespace ks::io {
namespace {

std::string_view row_bytes(const Buffer& buffer, int y) {
  return {reinterpret_cast<const char*>(buffer.row(y)), buffer.shape().row_bytes()};
}

bool is_jpeg(const std::filesystem::path& path) {
  return extension_of(path) == ".jpg" || extension_of(path) == ".jpeg";
}

void write_npy(OutputFile& file, const Buffer& values, const std::vector<int>& axes) {
  file.write(npy_header(values.shape().type, axes));
  for (int y = 0; y < axes.front(); ++y) file.write(row_bytes(values, y));
}

void append_encoded(void* target, void* bytes, int count) {
  static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), count);
}

std::string jpeg_of(const Buffer& picture) {
  constexpr int quality = 95;
  const Shape& shape = picture.shape();
  std::string packed;
  for (int y = 0; y < shape.height; ++y) packed += row_bytes(picture, y);
  std::string encoded;
  stbi_write_jpg_to_func(append_encoded, &encoded, shape.width, shape.height, shape.channels, packed.data(),
                         quality);
  return encoded;
}

}  // namespace

void write_values(OutputFile& file, const Buffer& values) {
  const Shape& shape = values.shape();
  write_npy(file, values,
            shape.channels == 1 ? std::vector{shape.height, shape.width}
                                : std::vector{shape.height, shape.width, shape.channels});
}

void write_table(OutputFile& file, const Result& result) {
  result.kind->write_table(result, [&](std::string_view text) { file.write(text); });
}

void check_result_extension(const ResultKind& kind, const std::filesystem::path& path) {
  std::vector<std::string_view> known{".png", ".jpg", ".npy", ".avi", ".mp4"};
  if (kind->csv_content() == CsvContent::table || kind->csv_content() == CsvContent::boxes)
    known.emplace_back(".csv");
  if (is_jpeg(path) || std::ranges::count(known, extension_of(path)) > 0) return;
  throw UsageError(fmt::format("{}: the extension chooses the format; use one of {}", path.string(),
                               fmt::join(known, ", ")));
}

void write_result(OutputFile& file, const Result& result, Size input) {
  const std::string extension = extension_of(file.path());
  if (extension == ".npy") {
    write_npy(file, result.outputs.front(), result.kind->value_axes(result.outputs.front()));
  } else if (extension == ".csv") {
    write_table(file, result);
  } else {
    write_picture(file, result.kind->paint(result, input));
  }
}

std::string png_of(const Buffer& picture) {
  const Shape& shape = picture.shape();
  std::string encoded;
  stbi_write_png_to_func(append_encoded, &encoded, shape.width, shape.height, shape.channels, picture.row(0),
                         static_cast<int>(picture.pitch()));
  return encoded;
}

void write_picture(OutputFile& file, const Buffer& picture) {
  const std::string encoded = is_jpeg(file.path()) ? jpeg_of(picture) : png_of(picture);
  if (encoded.empty())
    throw Error(fmt::format("{}: the picture cannot be encoded; write .npy instead", file.path().string()));
  file.write(encoded);
}

}  // namespace ks::io

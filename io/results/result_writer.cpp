#include "io/results/result_writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "io/file/paths.h"
#include "io/formats/npy_header.h"
#include "io/results/picture_encoders.h"

namespace ks::io {
namespace {

std::string_view row_bytes(const Buffer& buffer, int y) {
  return {reinterpret_cast<const char*>(buffer.row(y)), buffer.shape().row_bytes()};
}

bool is_jpeg(const std::filesystem::path& path) {
  return extension_of(path) == ".jpg" || extension_of(path) == ".jpeg";
}

void write_npy(const Kind::WriteText& write, const Buffer& values, const std::vector<int>& axes) {
  write(npy_header(values.shape().type, axes));
  for (int y = 0; y < axes.front(); ++y) write(row_bytes(values, y));
}

std::string encoded(const std::filesystem::path& path, const Buffer& picture) {
  return is_jpeg(path) ? jpeg_of(picture) : png_of(picture);
}

Kind::WriteText writer_to(OutputFile& file) {
  return [&file](std::string_view bytes) { file.write(bytes); };
}

}  // namespace

void write_values(OutputFile& file, const Buffer& values) {
  const Shape& shape = values.shape();
  write_npy(writer_to(file), values,
            shape.channels == 1 ? std::vector{shape.height, shape.width}
                                : std::vector{shape.height, shape.width, shape.channels});
}

void write_table(OutputFile& file, const Result& result) {
  result.kind->write_table(result, writer_to(file));
}

void check_result_extension(const ResultKind& kind, const std::filesystem::path& path) {
  std::vector<std::string_view> known{".png", ".jpg", ".npy", ".avi", ".mp4"};
  if (kind->csv_content() == CsvContent::table || kind->csv_content() == CsvContent::boxes)
    known.emplace_back(".csv");
  if (is_jpeg(path) || std::ranges::count(known, extension_of(path)) > 0) return;
  throw UsageError(fmt::format("{}: the extension chooses the format; use one of {}", path.string(),
                               fmt::join(known, ", ")));
}

void encode_result(const std::filesystem::path& path, const Result& result, Size input,
                   const Kind::WriteText& write) {
  const std::string extension = extension_of(path);
  if (extension == ".npy") {
    write_npy(write, result.outputs.front(), result.kind->value_axes(result.outputs.front()));
  } else if (extension == ".csv") {
    result.kind->write_table(result, write);
  } else {
    write(encoded(path, result.kind->paint(result, input)));
  }
}

void write_result(OutputFile& file, const Result& result, Size input) {
  encode_result(file.path(), result, input, writer_to(file));
}

void write_picture(OutputFile& file, const Buffer& picture) {
  file.write(encoded(file.path(), picture));
}

}  // namespace ks::io

#include "io/descriptor_table.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <span>

#include "core/error.h"
#include "io/csv.h"
#include "io/npy_header.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

// With the fewest digits that give the same float back. Most of a data set's time goes here.
void append_as_text(std::string& text, std::span<const float> values) {
  constexpr std::size_t most_characters = 24;
  const std::size_t used = text.size();
  text.resize(used + most_characters * values.size());
  char* end = text.data() + used;
  for (const float value : values) {
    end = fmt::format_to(end, FMT_COMPILE("{}"), value);
    *end++ = ',';
  }
  text.resize(end - text.data());
}

std::string size_text(Size size) {
  return size.width == size.height ? fmt::to_string(size.width)
                                   : fmt::format("{}x{}", size.width, size.height);
}

}  // namespace

bool DescriptorTable::is_table_name(const fs::path& path) {
  return extension_of(path) == ".csv" || extension_of(path) == ".npy";
}

std::vector<fs::path> DescriptorTable::files_of(const fs::path& path) {
  if (extension_of(path) != ".npy") return {path};
  return {path, fs::path(path).replace_extension(".names.csv")};
}

DescriptorTable::DescriptorTable(const fs::path& path) : file_(path) {
  const std::vector<fs::path> files = files_of(path);
  if (files.size() > 1) names_.emplace(files.back()).write("filename,label,path\n");
}

void DescriptorTable::format(DescriptorRow& row, const DataSetImage& image, Size size,
                             const Buffer& descriptor, double computing_seconds,
                             double transfer_seconds) const {
  const View<const float> blocks = descriptor.view<const float>();
  row.size = size;
  row.length = blocks.row_values() * blocks.height;
  row.values.clear();
  for (int y = 0; y < blocks.height; ++y) {
    if (names_) {
      row.values.append(reinterpret_cast<const char*>(blocks.row(y)), descriptor.shape().row_bytes());
    } else {
      append_as_text(row.values, std::span(blocks.row(y), blocks.row_values()));
    }
  }
  const std::string rest =
      names_ ? csv_text(image.path.string())
             : fmt::format("{:.9f},{},{:.9f}", computing_seconds, size_text(size), transfer_seconds);
  row.names = fmt::format("{},{},{}\n", csv_text(image.name), csv_text(image.label), rest);
}

void DescriptorTable::append(const DescriptorRow& row, const DataSetImage& image) {
  if (rows_ == 0) {
    size_ = row.size;
    length_ = row.length;
    write_header();
  }
  if (row.size != size_) {
    throw Error(fmt::format(
        "{}: it is {}x{} px, and the images before it are {}x{}; add --resize to give all one size",
        image.path.string(), row.size.width, row.size.height, size_.width, size_.height));
  }
  file_.write(row.values);
  (names_ ? *names_ : file_).write(row.names);
  ++rows_;
}

void DescriptorTable::commit() {
  if (names_) {
    file_.seek(0);
    write_header();
    // Both are on the disk before either replaces an older file, so that a full disk cannot part them.
    file_.flush();
    names_->commit();
  }
  file_.commit();
}

void DescriptorTable::write_header() {
  if (names_) {
    file_.write(npy_header(ValueType::f32, {rows_, length_}));
    return;
  }
  for (int column = 1; column <= length_; ++column) file_.write(fmt::format("x{},", column));
  file_.write("filename,label,ExecTime,DimOfImage,ExecTimeMemLoading\n");
}

}  // namespace ks::io

#include "io/results/descriptor_table.h"

#include <fmt/format.h>

#include <span>

#include "core/base/error.h"
#include "core/results/descriptor_files.h"
#include "io/file/paths.h"
#include "io/formats/csv.h"
#include "io/formats/float_text.h"
#include "io/formats/npy_header.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

std::string size_text(Size size) {
  return size.width == size.height ? fmt::to_string(size.width)
                                   : fmt::format("{}x{}", size.width, size.height);
}

}  // namespace

bool DescriptorTable::is_table_name(const fs::path& path) {
  return extension_of(path) == ".csv" || extension_of(path) == ".npy";
}

DescriptorTable::DescriptorTable(OutputPlan& plan, const fs::path& path) : file_(plan.open(path)) {
  const std::vector<fs::path> files = descriptor_files(path);
  if (files.size() == 1) return;
  names_ = &plan.open(files.back());
  names_->write("filename,label,path\n");
}

void DescriptorTable::format(DescriptorRow& row, const DataSetImage& image, Size size, const ResultKind& kind,
                             const Buffer& values, double computing_seconds, double transfer_seconds) const {
  const Buffer descriptor = kind->descriptor(values);
  const View<const float> blocks = descriptor.view<const float>();
  row.size = size;
  row.needs_one_size = kind->descriptor_follows_size();
  row.length = blocks.row_values() * blocks.height;
  row.values.clear();
  for (int y = 0; y < blocks.height; ++y) {
    if (names_ != nullptr) {
      row.values.append(reinterpret_cast<const char*>(blocks.row(y)), descriptor.shape().row_bytes());
    } else {
      append_floats(row.values, std::span(blocks.row(y), blocks.row_values()));
    }
  }
  const std::string rest = names_ != nullptr ? csv_text(image.path.generic_string())
                                             : fmt::format("{:.9f},{},{:.9f}", computing_seconds,
                                                           size_text(size), transfer_seconds);
  row.names = fmt::format("{},{},{}\n", csv_text(image.name), csv_text(image.label), rest);
}

void DescriptorTable::append(const DescriptorRow& row, const DataSetImage& image) {
  if (rows_ == 0) {
    size_ = row.size;
    length_ = row.length;
    write_header();
  }
  if (row.needs_one_size && row.size != size_) {
    throw Error(
        fmt::format("{}: it is {}x{} px, and the images before it are {}x{}; give all one size with HOG's "
                    "Resize (--resize)",
                    image.path.string(), row.size.width, row.size.height, size_.width, size_.height));
  }
  file_.write(row.values);
  (names_ != nullptr ? *names_ : file_).write(row.names);
  ++rows_;
}

void DescriptorTable::finish() {
  if (names_ == nullptr) return;
  file_.seek(0);
  write_header();
}

void DescriptorTable::write_header() {
  if (names_ != nullptr) {
    file_.write(npy_header(ValueType::f32, {rows_, length_}));
    return;
  }
  for (int column = 1; column <= length_; ++column) file_.write(fmt::format("x{},", column));
  file_.write("filename,label,ExecTime,DimOfImage,ExecTimeMemLoading\n");
}

}  // namespace ks::io

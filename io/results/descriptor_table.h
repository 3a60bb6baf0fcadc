#pragma once

#include "core/image/buffer.h"
#include "core/results/result.h"
#include "io/file/output_plan.h"

namespace ks::io {

struct DataSetImage {
  std::filesystem::path path;
  std::string name;   // as the table gives it
  std::string label;  // the name of its folder
};

// One image's row, as bytes. Any thread may make one, and its memory is reused for the next.
struct DescriptorRow {
  Size size;  // of the picture that the descriptor is of
  bool needs_one_size = false;
  int length = 0;
  std::string values;
  std::string names;
};

// The descriptors of a data set, written row by row: a .csv, or a .npy matrix with a .csv of names beside it.
class DescriptorTable {
 public:
  static bool is_table_name(const std::filesystem::path& path);

  // The plan must hold descriptor_files(path).
  DescriptorTable(OutputPlan& plan, const std::filesystem::path& path);

  // Formats one image's row. Any thread may call it. `values` is the result's first output, on the host.
  void format(DescriptorRow& row, const DataSetImage& image, Size size, const ResultKind& kind,
              const Buffer& values, double computing_seconds, double transfer_seconds) const;
  // Throws Error, naming the image, if its row does not match those before it.
  void append(const DescriptorRow& row, const DataSetImage& image);
  int rows() const { return rows_; }
  // Completes the files. Call only after at least one row.
  void finish();

 private:
  void write_header();

  OutputFile& file_;
  OutputFile* names_ = nullptr;  // only beside a matrix
  Size size_;
  int length_ = 0;
  int rows_ = 0;
};

}  // namespace ks::io

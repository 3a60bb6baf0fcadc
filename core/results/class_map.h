#pragma once

#include "core/results/kind.h"

namespace ks {

// Output 0 holds each pixel's class as a byte. 0 is no class.
struct ClassMap final : PerPixelKind {
  bool is_picture() const override { return false; }
  bool is_overlay() const override { return true; }
  Buffer paint(const Result& result, Size input) const override;
  Buffer paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const override;
  CsvContent csv_content() const override { return CsvContent::table; }
  bool has_table() const override { return true; }
  void write_table(const Result& result, const WriteText& write) const override;
  std::string describe(const Shape& values) const override;
  std::optional<Layer> adopt(const Buffer& values, const Layer& own) const override;
};

}  // namespace ks

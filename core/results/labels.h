#pragma once

#include "core/results/kind.h"

namespace ks {

// Output 0 holds a label for each pixel.
struct LabelMap final : PerPixelKind {
  std::uint32_t last_ordered = 0;  // labels up to this lie on a scale; any above it mean "other"
  int margin = 0;                  // pixels this close to the edge have no label, and hold 0
  int regions = 1;                 // along each side; a descriptor has the histogram of each
  std::string scale_name;
  std::string low_meaning;
  std::string high_meaning;
  std::string other_meaning;  // empty if there is no such label

  std::uint32_t last_label() const { return last_ordered + (other_meaning.empty() ? 0 : 1); }

  bool is_picture() const override { return false; }
  Buffer paint(const Result& result, Size input) const override;
  Buffer paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const override;
  void summarise(const Result& result, const Download& download, bool inspecting,
                 ResultSummary& summary) const override;
  Size grid(Size picture) const override;
  bool has_descriptor() const override { return true; }
  Buffer descriptor(const Buffer& values) const override;
  CsvContent csv_content() const override { return CsvContent::table; }
  bool has_table() const override { return true; }
  void write_table(const Result& result, const WriteText& write) const override;
  std::string describe(const Shape& values) const override;
  std::optional<Layer> adopt(const Buffer& values, const Layer& own) const override;
};

}  // namespace ks

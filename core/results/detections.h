#pragma once

#include <span>

#include "core/learning/boxes.h"
#include "core/results/kind.h"

namespace ks {

// Boxes around what a detector found. Output 0 has a row of x, y, width, height and score for each, from the
// highest score down, and then rows of 0. Output 1 has the column and the row of each one's window in output
// 2, which is the pyramid's scores.
struct Detections final : Kind {
  static constexpr int boxes_output = 0;
  static constexpr int windows_output = 1;
  static constexpr int scores_output = 2;
  static constexpr int box_values = 5;

  bool is_picture() const override { return false; }
  bool is_overlay() const override { return true; }
  Buffer drawn_values(const Result& result, bool normalised) const override;
  Buffer paint(const Result& result, Size input) const override;
  Buffer paint_view(const Result& result, const Buffer& input, const ViewSettings& view) const override;
  void summarise(const Result& result, const Download& download, bool inspecting,
                 ResultSummary& summary) const override;
  std::vector<int> value_axes(const Buffer& values) const override;
  CsvContent csv_content() const override { return CsvContent::boxes; }
  bool has_table() const override { return false; }
  void write_table(const Result& /*result*/, const WriteText& /*write*/) const override {}
  std::string describe(const Shape& /*values*/) const override { return "boxes"; }
  Buffer place_on_picture(const Buffer& levels, Size /*picture*/) const override { return levels; }
  std::optional<Layer> adopt(const Buffer& values, const Layer& own) const override;
};

// Reads host copies of outputs 0 and 1. Without the second, the windows are left at 0.
std::vector<Detection> detections_in(const Buffer& boxes, const Buffer& windows = {});
// Fills outputs 0 and 1 on the host.
void store_detections(std::span<const Detection> found, std::span<const Buffer> outputs);

}  // namespace ks

#include <fmt/core.h>

#include <algorithm>

#include "core/base/text.h"
#include "ui/panels/compare_plots.h"
#include "ui/panels/panels.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// A row's flags without --cuda-block, which only some of the variants have.
std::string parameter_flags(const BenchmarkRow& row) {
  return std::string(trim(std::string_view(row.flags).substr(0, row.flags.find("--cuda-block"))));
}

// The current operation's rows, all for one setting and one number of channels: those of the shown result, if
// the report has them.
std::vector<BenchmarkRow> rows_to_show(const Context& context, const BenchmarkReport& report) {
  std::vector<BenchmarkRow> rows = report.rows;
  std::erase_if(rows, [&](const BenchmarkRow& row) {
    return row.operation != context.controls.shown().operation().name;
  });
  if (rows.empty()) return rows;
  std::string flags = context.controls.shown().flags();
  if (std::ranges::count(rows, flags, parameter_flags) == 0) flags = parameter_flags(rows.front());
  std::erase_if(rows, [&](const BenchmarkRow& row) { return parameter_flags(row) != flags; });
  int channels = context.scene.shown ? context.scene.shown->input.channels : 1;
  if (std::ranges::count(rows, channels, &BenchmarkRow::channels) == 0) channels = rows.front().channels;
  std::erase_if(rows, [&](const BenchmarkRow& row) { return row.channels != channels; });
  return rows;
}

std::vector<Size> sizes_in(std::span<const BenchmarkRow> rows) {
  std::vector<Size> sizes;
  for (const BenchmarkRow& row : rows) {
    if (std::ranges::count(sizes, row.size) == 0) sizes.push_back(row.size);
  }
  return sizes;
}

void draw_compare_buttons(Context& context) {
  const auto start = [&](Compare what, bool by_size) {
    context.actions.emplace_back(what);
    context.view.by_size = by_size;
  };
  const bool running = context.scene.comparison.running;
  const char* run_label = running ? "Stop" : "Run";
  align_buttons_right({run_label, "Sweep sizes", "H100 results", "With transfers"});
  ImGui::BeginDisabled(!context.scene.file);
  if (button(context, run_label, "Time and check every variant, on this picture with these parameters",
             running)) {
    start(running ? Compare::stop : Compare::variants, running && context.view.by_size);
  }
  ImGui::SameLine();
  ImGui::BeginDisabled(context.controls.tracking());
  if (button(context, "Sweep sizes", "The same, with this picture tiled from 224 × 224 to 8192 × 8192 px"))
    start(Compare::sizes, true);
  ImGui::EndDisabled();
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button(context, "H100 results",
             "Show a benchmark that was saved on an NVIDIA H100. The File menu opens others.")) {
    start(Compare::bundled, false);
  }
  ImGui::SameLine();
  toggle(context, "With transfers", context.view.with_transfers,
         "Add the copies to the GPU and back, in orange");
}

// Returns the size whose bars to draw, or nothing for the curves over all sizes.
std::optional<Size> choose_size(Context& context, const std::vector<Size>& sizes) {
  if (sizes.size() == 1) return sizes.front();
  Interaction& interaction = context.interaction;
  Size chosen = interaction.compared_size.value_or(Size{3840, 2160});
  if (std::ranges::count(sizes, chosen) == 0) chosen = sizes.back();
  const auto name = [](Size size) { return fmt::format("{} × {} px", size.width, size.height); };
  if (context.is_figure) {
    ImGui::AlignTextToFramePadding();
    text(context.view.by_size ? "" : name(chosen));
    ImGui::SameLine();
    return context.view.by_size ? std::nullopt : std::optional(chosen);
  }
  ImGui::SetNextItemWidth(em(9));
  const Rect box = remaining_area().cut_left(em(9)).cut_top(ImGui::GetFrameHeight());
  context.mark("compared size", box);
  if (ImGui::BeginCombo("##size", context.view.by_size ? "All sizes" : name(chosen).c_str())) {
    if (ImGui::Selectable("All sizes", context.view.by_size)) context.view.by_size = true;
    context.mark("All sizes");
    for (const Size size : sizes) {
      if (!ImGui::Selectable(name(size).c_str(), !context.view.by_size && size == chosen)) continue;
      context.view.by_size = false;
      interaction.compared_size = size;
    }
    ImGui::EndCombo();
  } else {
    tooltip(context, "Bars for one size, or curves over all of them");
  }
  ImGui::SameLine();
  return context.view.by_size ? std::nullopt : std::optional(chosen);
}

}  // namespace

void draw_comparison(Context& context) {
  draw_compare_buttons(context);
  const Comparison& comparison = context.scene.comparison;
  std::vector<BenchmarkRow> rows =
      comparison.report ? rows_to_show(context, *comparison.report) : std::vector<BenchmarkRow>{};
  if (!comparison.report || rows.empty()) {
    const char* idle =
        comparison.report && comparison.is_saved
            ? "That benchmark lacks this operation. Press Run to time it on this machine."
            : "Press Run to time every variant on this picture, or look at the H100's results.";
    message_in(remaining_area(), comparison.running ? "Timing the first variant…" : idle);
    return;
  }

  ImGui::PushFont(context.fonts.small_font);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.5F), em(0.1F)});
  const std::optional<Size> size = choose_size(context, sizes_in(rows));
  const BenchmarkRow& first = rows.front();
  std::string_view remark = comparison.running ? "Running: " : "";
  if (std::ranges::any_of(rows, &BenchmarkRow::disturbed)) remark = "Other work disturbed some times: ";
  const std::string caption = fmt::format(
      "{}{}, {}, {}, on {}", remark, comparison.origin, first.channels == 1 ? "grey" : "RGB",
      first.flags.empty() ? "default parameters" : first.flags, comparison.report->hardware.describe());
  ImGui::AlignTextToFramePadding();
  text(shortened(caption, ImGui::GetContentRegionAvail().x),
       comparison.is_saved ? colour::highlight : colour::quiet_text);
  tooltip(context, caption);
  ImGui::PopStyleVar();
  ImGui::PopFont();

  if (size) {
    std::erase_if(rows, [&](const BenchmarkRow& row) { return row.size != *size; });
    plot_variants(context, remaining_area(), rows);
  } else {
    plot_sizes(context, remaining_area(), rows);
  }
}

}  // namespace ks::ui

#include <fmt/format.h>

#include <utility>

#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench_view.h"

namespace ks::ui {
namespace {

struct Card {
  std::string title;
  std::string place;
  ImU32 ink;
  std::string what{};
  std::string cure{};
  bool is_chosen = false;
};

// A box with a coloured edge. Returns whether it was clicked.
bool draw_card(const Context& context, const Card& card) {
  const Rect room = remaining_area();
  const float indent = em(0.8F);
  const float width = room.width() - indent - em(0.4F);
  const std::string what = wrapped(card.what, width);
  const std::string cure = wrapped(card.cure, width);
  const auto height_of = [&](const std::string& words) {
    return words.empty() ? 0 : ImGui::CalcTextSize(words.c_str(), nullptr, false, width).y;
  };
  const float line = ImGui::GetTextLineHeight();
  const Rect box{room.min, room.min + vec(room.width(), line + height_of(what) + height_of(cure) + em(0.6F))};
  const bool is_clicked = ImGui::InvisibleButton("card", box.size());
  context.mark("finding " + card.title);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(box.min, box.max,
                       faded(card.ink, card.is_chosen || ImGui::IsItemHovered() ? 0.13F : 0.05F), em(0.25F));
  canvas.AddRectFilled(box.min, {box.min.x + em(0.2F), box.max.y}, card.ink);
  ImVec2 pen_at = box.min + vec(indent, em(0.25F));
  text_at(pen_at, {0, 0}, card.title, card.ink, context.fonts.bold);
  text_at({box.max.x - em(0.4F), pen_at.y}, {1, 0}, card.place, colour::quiet_text);
  pen_at.y += line;
  canvas.AddText(nullptr, 0, pen_at, colour::text, what.c_str(), nullptr, width);
  canvas.AddText(nullptr, 0, pen_at + vec(0, height_of(what)), colour::quiet_text, cure.c_str(), nullptr,
                 width);
  return is_clicked;
}

std::string lines_text(std::span<const int> lines) {
  return lines.front() == 0
             ? ""
             : fmt::format("line{} {}", lines.size() > 1 ? "s" : "", fmt::join(lines, " and "));
}

void draw_diagnostics(const Context& context, const std::vector<workbench::Diagnostic>& diagnostics,
                      bool errors) {
  for (const workbench::Diagnostic& each : diagnostics) {
    if (each.is_error != errors) continue;
    ImGui::PushID(&each);
    if (draw_card(context, {errors ? "Error" : "Compiler's warning", lines_text({&each.line, 1}),
                            errors ? colour::bad : colour::quiet_text, each.message}) &&
        each.line > 0)
      workbench_view(context).editor.go_to_line(each.line, true);
    ImGui::PopID();
  }
}

// A pixel of the thread that an error names. A cost is many threads', and the most central one stands for
// them.
std::optional<Point> pixel_of(const workbench::Report& report, const workbench::Finding& finding) {
  const Size size = report.writers.shape().size();
  const View<const std::uint16_t> marks = report.output_marks.view<const std::uint16_t>();
  std::optional<Point> marked;
  int nearest = size.width + size.height;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const std::optional<workbench::ThreadId> writer = report.writer_of(x, y);
      if (finding.severity() != workbench::Severity::slow && writer == finding.thread)
        return Point{1.0 * x, 1.0 * y};
      const int distance = std::abs(x - size.width / 2) + std::abs(y - size.height / 2);
      if (!writer || finding.severity() != workbench::Severity::slow ||
          (marks(x, y) & bit_of(finding.kind)) == 0 || distance >= nearest)
        continue;
      nearest = distance;
      marked = {1.0 * x, 1.0 * y};
    }
  }
  return marked;
}

void draw_finding_buttons(Context& context, const workbench::Report& report,
                          const workbench::Finding& finding) {
  const std::optional<OpenedFile>& file = context.scene.file;
  if (finding.only_at && file && file->info.size.width >= finding.only_at->width &&
      file->info.size.height >= finding.only_at->height &&
      button(context, "Crop to that size", "See it on the picture. Undo brings the whole picture back.")) {
    const Crop& outer = file->info.crop;
    const Size spare{file->info.size.width - finding.only_at->width,
                     file->info.size.height - finding.only_at->height};
    if (context.document.contours.empty())
      context.document.set_crop(
          Crop{outer.x + spare.width / 2, outer.y + spare.height / 2, *finding.only_at});
  }
  if (finding.thread && report.writers &&
      button(context, "Follow a warp", "Step through a warp that has this finding")) {
    context.view.pinned_pixel = pixel_of(report, finding);
    workbench_view(context).warp.wanted_line = finding.lines.front();
    context.controls.followed_thread = finding.thread;
  }
}

void draw_finding(Context& context, const workbench::Report& report, std::size_t index) {
  WorkbenchView& view = workbench_view(context);
  const workbench::Finding& finding = report.findings[index];
  const bool is_chosen = view.finding == index;
  const std::string size =
      finding.only_at ? fmt::format(" at {} × {} px", finding.only_at->width, finding.only_at->height) : "";
  ImGui::PushID(static_cast<int>(index));
  if (draw_card(context,
                {fmt::format("{}{}", title_of(finding.kind), size), lines_text(finding.lines),
                 colour_of(finding.severity()), finding.what, is_chosen ? finding.cure : "", is_chosen})) {
    view.finding = index;
    view.shows_marks = true;
    view.editor.go_to_line(finding.lines.front(), false);
  }
  if (is_chosen) draw_finding_buttons(context, report, finding);
  ImGui::PopID();
}

void draw_agreement(Context& context, const KernelCheck& check) {
  if (!check.agreement || !check.twin) return;
  const bool holds = check.agreement->holds();
  const bool is_clicked =
      draw_card(context, {holds ? "Right picture" : "Wrong picture", lines_text({&check.compare_line, 1}),
                          holds ? colour::good : colour::bad, check.agreement->text()});
  tooltip(context, "Click to see the difference");
  if (!is_clicked) return;
  Chain reference = context.controls.shown_chain();
  reference.back() = {*check.twin};
  context.document.reference = {reference};
  context.document.convert_to_grey |=
      reference.size() == 1 && context.controls.current().operation().needs_grey;
  context.view.layout = context.view.layout == Layout::difference ? Layout::side_by_side : Layout::difference;
}

}  // namespace

void draw_findings(Context& context) {
  const KernelCheck& check = context.scene.kernel.check;
  WorkbenchView& view = workbench_view(context);
  if (std::exchange(view.finding_of, check.file) != check.file) view.finding = 0;
  if (!context.scene.draft.diagnostics.empty())
    return draw_diagnostics(context, context.scene.draft.diagnostics, true);
  draw_diagnostics(context, check.diagnostics, true);
  if (!check.report) return;
  const bool has_errors = check.report->has(workbench::Severity::error);
  const bool is_wrong = check.agreement && !check.agreement->holds();
  if (is_wrong && !has_errors) draw_agreement(context, check);
  for (std::size_t i = 0; i < check.report->findings.size(); ++i) draw_finding(context, *check.report, i);
  if (!is_wrong || has_errors) draw_agreement(context, check);
  draw_diagnostics(context, check.diagnostics, false);
  if (check.report->findings.empty() && !is_wrong)
    paragraph(
        "The simulator finds nothing wrong or slow. Click a pixel of the result to step through its warp.");
  if (!check.guessed_launch.empty())
    small_paragraph(context, "With no launch line, it runs as: " + check.guessed_launch);
}

}  // namespace ks::ui

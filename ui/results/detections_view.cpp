#include <fmt/core.h>

#include "ui/learning/learning.h"
#include "ui/model/marking.h"
#include "ui/pictures/layers.h"
#include "ui/pictures/pixel_overlays.h"
#include "ui/results/result_view.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void outline_found(const Context& context, const Pane& pane, std::span<const Detection> found, Rgb colour,
                   bool with_scores) {
  const PictureCanvas canvas = canvas_on(context, pane);
  for (const Detection& each : found) canvas.outline(footprint_of(each.box), packed(colour));
  ImGui::PushFont(context.fonts.small_font);
  for (const Detection& each : found) {
    const ImVec2 corner = canvas.at(each.box.x, each.box.y);
    if (with_scores && static_cast<float>(each.box.width) * pane.zoom > em(2.2F) &&
        pane.area.contains(corner))
      canvas.label(corner, {0, 0.5F}, fmt::format("{:.2f}", each.score), packed(colour));
  }
  ImGui::PopFont();
}

std::string boxing_advice(const Context& context, const Shown& shown) {
  const bool has_begun = shown.parameters.model() || context.scene.training.progress;
  return has_begun || context.is_figure ? "" : "Drag a box around each of two or three objects";
}

class DetectionsView final : public ResultView {
 public:
  void draw_values(const Context& context, const Pane& pane, const Surface& /*surface*/,
                   const Layer& layer) const override {
    draw_input(context, pane);
    if (layer.values) outline_found(context, pane, detections_in(layer.values), found_colour, false);
  }

  void draw_plot(Context& context) const override {
    const Detector* detector =
        context.scene.shown ? context.scene.shown->parameters.as<DetectParameters>().detector() : nullptr;
    detector != nullptr
        ? draw_weights(context, *detector)
        : message_in(remaining_area(), "The weights that it learns from your boxes will show here.");
  }

  std::string describe_pixel(const Context& context, int x, int y) const override {
    const Detection* found =
        context.scene.shown ? detection_at(*context.scene.shown, {1.0 * x, 1.0 * y}) : nullptr;
    return found != nullptr ? fmt::format("score {:.2f}", found->score) : "";
  }

  void draw_options(Context& context) const override {
    const std::optional<Shown>& shown = context.scene.shown;
    if (!shown || !shown->problem.empty() || shown->parameters.operation().learns_from != MarkSort::boxes)
      return;
    const Pyramid pyramid = shown->parameters.as<DetectParameters>().pyramid(shown->input.size());
    if (pyramid.levels.empty() || !section(context, "Score map")) return;
    std::optional<int>& level = context.view.score_level;
    const int last = static_cast<int>(pyramid.levels.size()) - 1;
    bool is_on = level.has_value();
    if (checkbox(context, "Show the scores", is_on,
                 "The score of every window at one scale, at the window's middle")) {
      const std::vector<Detection>& found = shown->analysis.summary.detections;
      const int best = found.empty() ? 0 : pyramid.index_at(found.front().row);
      level = is_on ? std::optional(best) : std::nullopt;
    }
    if (!level) return;
    const int own = std::min(*level, last);
    text(fmt::format("Scale {} of {}: objects of {:.0f} px", own + 1, last + 1,
                     pyramid.levels[own].scale() * pyramid.object.height),
         colour::quiet_text);
    float share = static_cast<float>(own) / static_cast<float>(std::max(last, 1));
    if (track_slider("scale", share, ImGui::GetContentRegionAvail().x))
      level = std::lround(share * static_cast<float>(last));
    context.mark("scale");
    tooltip(context, "The level of the pyramid");
  }

  bool draw_inspector(Context& context, Point pixel) const override {
    if (context.scene.shown) draw_window_votes(context, *context.scene.shown, pixel);
    return true;
  }

  void draw_legend(const Context& context) const override {
    const MarkedPicture& marks = marks_on(context.scene, context.document);
    if (!marks.objects.empty()) next_legend_entry(packed(object_colour), "example");
    if (!marks.mistakes.empty()) next_legend_entry(packed(mistake_colour), "false example");
    next_legend_entry(packed(found_colour), "found, with its score");
  }

  bool has_own_panes() const override { return true; }
  void draw_panes(Context& context, const Shown& shown, const Pane& left, const Pane& right) const override {
    const auto finish = [&](const Pane& pane) {
      const bool has_mouse = point_at_pixels(context, pane) || edit_boxes(context, pane, &pane == &right);
      end_pane(context, pane, !has_mouse);
    };
    begin_pane(context, "input", left);
    draw_input(context, left);
    draw_own_boxes(context, left);
    if (context.view.side_panel == SidePanel::inspector) overlay_window_votes(context, shown, left);
    if (const std::string words = training_hint(context, boxing_advice(context, shown)); !words.empty())
      hint(left, words);
    finish(left);

    begin_pane(context, "output", right);
    draw_input(context, right);
    if (const std::optional<int> level = context.view.score_level)
      draw_score_map(context, shown, right, *level);
    if (const std::optional<Layer>& pinned = shown.analysis.reference;
        pinned && pinned->kind->csv_content() == CsvContent::boxes)
      outline_found(context, right, detections_in(pinned->values), okabe_ito::purple, false);
    outline_found(context, right, shown.analysis.summary.detections, found_colour, !context.view.score_level);
    finish(right);
  }

  std::optional<Caption> left_caption(const Context& context, const Shown& shown) const override {
    if (context.is_figure) return Caption{"Examples", ""};
    if (context.scene.training.progress) return Caption{"Your boxes", "training…", colour::highlight};
    return Caption{"Your boxes", shown.earlier_stages.empty() ? "drag to add one, click to remove it"
                                                              : "after " + shown.earlier_stages};
  }

  std::optional<Caption> right_caption(const Context& context) const override {
    const std::optional<Shown>& shown = context.scene.shown;
    if (!shown || !shown->parameters.model()) return std::nullopt;
    const bool teaches = object_count(context.document.examples) > 0 && can_mark(context.scene) &&
                         context.view.side_panel == SidePanel::none;
    std::string detail = teaches ? "click a false one to teach it" : shown->variant->name;
    if (context.is_figure) detail.clear();
    if (shown->analysis.reference) detail = "the pinned ones are purple";
    return Caption{fmt::format("{} found", shown->analysis.summary.detections.size()), detail};
  }
};

}  // namespace

std::unique_ptr<ResultView> make_view(const Detections& /*kind*/) {
  return std::make_unique<DetectionsView>();
}

}  // namespace ks::ui

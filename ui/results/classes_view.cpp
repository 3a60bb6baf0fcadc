#include <fmt/core.h>

#include "core/operations/texture.h"
#include "ui/learning/learning.h"
#include "ui/model/marking.h"
#include "ui/panels/panels.h"
#include "ui/pictures/layers.h"
#include "ui/pictures/pixel_overlays.h"
#include "ui/results/result_view.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

const TextureModel* shown_textures(const Context& context) {
  return context.scene.shown ? context.scene.shown->parameters.as<TextureParameters>().classes() : nullptr;
}

class ClassesView final : public ResultView {
 public:
  void draw_values(const Context& context, const Pane& pane, const Surface& surface,
                   const Layer& /*layer*/) const override {
    draw_pixels(context, pane, context.surfaces.input, {});
    draw_classes(context, pane, surface, context.view.class_opacity);
  }

  void draw_plot(Context& context) const override {
    const TextureModel* model = shown_textures(context);
    model != nullptr ? draw_class_histograms(context, *model)
                     : message_in(remaining_area(), "The histograms of your classes will show here.");
  }

  std::string describe_pixel(const Context& context, int x, int y) const override {
    return shown_textures(context) != nullptr ? "class " + values_at(context.surfaces.output, x, y) : "";
  }

  void draw_options(Context& context) const override {
    if (!section(context, "Colours", false)) return;
    double percent = 100 * context.view.class_opacity;
    if (number_row(context, "Opacity", percent, {0, 100, 0.5F, "%.0f %%"},
                   "How much the classes' colours cover the picture"))
      context.view.class_opacity = static_cast<float>(percent / 100);
  }

  bool draw_inspector(Context& context, Point pixel) const override {
    if (context.scene.shown) draw_place_histogram(context, *context.scene.shown, pixel);
    return true;
  }

  void draw_legend(const Context& context) const override {
    const TextureModel* model = shown_textures(context);
    if (model == nullptr) return;
    for (const TextureClass& each : model->classes)
      next_legend_entry(packed(class_colour(each.label)), fmt::format("class {}", each.label));
  }

  bool has_own_panes() const override { return true; }
  void draw_panes(Context& context, const Shown& shown, const Pane& left, const Pane& right) const override {
    const auto finish = [&](const Pane& pane) {
      const TextureModel* model = shown_textures(context);
      if (model != nullptr && context.view.side_panel == SidePanel::inspector) {
        const Point middle = probed_pixel(context);
        canvas_on(context, pane)
            .outline(
                grown(square_at(middle.x, middle.y, 1), (model->window - 1) / 2.0, (model->window - 1) / 2.0),
                IM_COL32_WHITE);
      }
      const bool has_mouse = point_at_pixels(context, pane) || paint_strokes(context, pane);
      end_pane(context, pane, !has_mouse);
    };
    begin_pane(context, "input", left);
    draw_input(context, left);
    draw_strokes(context, left);
    if (const std::string words =
            training_hint(context, shown.parameters.model() || context.is_figure
                                       ? ""
                                       : "Paint a stroke on each texture, each with a class of its own");
        !words.empty())
      hint(left, words);
    finish(left);
    begin_pane(context, "output", right);
    draw_output(context, right);
    if (const std::optional<Mismatch>& mismatch = shown.analysis.mismatch;
        mismatch && shown.analysis.reference)
      hint(right, mismatch->problem.empty()
                      ? fmt::format("{:.1f} % agree with the reference",
                                    100 - 100.0 * static_cast<double>(mismatch->differing) /
                                              static_cast<double>(mismatch->values))
                      : mismatch->problem);
    finish(right);
  }

  std::optional<Caption> left_caption(const Context& /*context*/, const Shown& shown) const override {
    return Caption{"Your strokes", shown.earlier_stages.empty() ? "" : "after " + shown.earlier_stages};
  }
};

}  // namespace

std::unique_ptr<ResultView> make_view(const ClassMap& /*kind*/) {
  return std::make_unique<ClassesView>();
}

}  // namespace ks::ui

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/inspector/code_histograms.h"
#include "ui/pictures/layers.h"
#include "ui/results/result_view.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void plot_legend(const Context& context, const LabelMap& map) {
  plot_title(context, "Legend", map.scale_name);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  Rect area = remaining_area();
  area.cut_top(em(0.4F));
  const Rect bar = area.cut_top(em(1.6F));
  const double labels = map.last_ordered + 1.0;
  const int patches = static_cast<int>(std::min(labels, 256.0));
  const auto x_at = [&](double share) {
    return std::round(bar.min.x + static_cast<float>(share) * bar.width());
  };
  for (int i = 0; i < patches; ++i) {
    const auto label = static_cast<std::uint32_t>(std::llround(map.last_ordered * (i / (patches - 1.0))));
    canvas.AddRectFilled({x_at(1.0 * i / patches), bar.min.y},
                         {x_at(std::min((i + 2.0) / patches, 1.0)), bar.max.y},
                         packed(label_colour(map, label)));
  }

  ImGui::PushFont(context.fonts.small_font);
  const Rect numbers = area.cut_top(em(1.3F));
  const float widest = width_of(std::to_string(map.last_ordered)) + em(0.6F);
  const bool name_each = labels * widest <= bar.width();
  const int marks = name_each ? patches : std::clamp(static_cast<int>(bar.width() / widest / 1.5F), 2, 5);
  for (int i = 0; i < marks; ++i) {
    const double share = i / (marks - 1.0);
    const std::int64_t label = std::llround(map.last_ordered * share);
    const float x = x_at((static_cast<double>(label) + 0.5) / labels);
    const float half = width_of(std::to_string(label)) / 2;
    text_at({std::min(std::max(x, bar.min.x + half), bar.max.x - half), numbers.centre().y}, {0.5F, 0.5F},
            std::to_string(label), colour::text);
  }
  const Rect meanings = area.cut_top(em(1.6F));
  text_at(meanings.min, {0, 0}, map.low_meaning, colour::quiet_text);
  text_at({meanings.max.x, meanings.min.y}, {1, 0}, map.high_meaning, colour::quiet_text);
  ImGui::SetCursorScreenPos(area.min);
  if (!map.other_meaning.empty())
    legend_entry(packed(other_label_colour), fmt::format("{}: {}", map.last_ordered + 1, map.other_meaning));
  paragraph(fmt::format("A border of {} px has no code, and holds 0.", map.margin));
  context.mark("code legend", {bar.min, {bar.max.x, last_item().max.y}});
  ImGui::PopFont();
}

const RegionCodes& codes_of_regions(const Context& context, const LabelMap& map, const Buffer& labels) {
  RegionCodes& kept = context.interaction.region_codes;
  if (!kept.labels.is(labels) || kept.regions != context.view.regions) {
    kept = {labels, context.view.regions, {}};
    for (std::size_t i = 0; i < kept.regions.size(); ++i) {
      const std::optional<Region>& region = kept.regions[i];
      if (!region) continue;
      kept.histograms[i] = code_histogram(map, labels, region->pixels());
      CodeRegion upper = region->pixels();
      CodeRegion lower = upper;
      upper.bottom = lower.top = (upper.top + upper.bottom) / 2;
      kept.within +=
          chi_square_distance(code_histogram(map, labels, upper), code_histogram(map, labels, lower))
              .value_or(0) /
          2;
    }
  }
  return kept;
}

void draw_codes(Context& context, const LabelMap& map, const ResultSummary& summary) {
  ViewSettings& view = context.view;
  Interaction& interaction = context.interaction;
  const bool compares = view.regions[0] && view.regions[1];
  const bool marking = interaction.tool == Tool::region_a || interaction.tool == Tool::region_b;
  const char* label = compares ? "Whole picture" : "Compare regions";
  plot_title(context, "Codes");
  align_right(buttons_width({label}));
  if (button(context, label,
             compares ? "Forget the regions" : "Drag over two regions, and see how their histograms differ",
             marking)) {
    view.regions = {};
    interaction.tool = compares || marking ? Tool::none : Tool::region_a;
  }
  std::optional<std::uint32_t> clicked;
  if (view.regions[0] && view.regions[1]) {
    clicked = draw_code_comparison(context, remaining_area(), map,
                                   codes_of_regions(context, map, summary.labels), view.lit_code);
  } else {
    context.mark("codes", remaining_area());
    clicked = draw_code_histogram(context, remaining_area(), map, summary.codes, view.lit_code);
  }
  if (clicked) view.lit_code = clicked == view.lit_code ? std::nullopt : clicked;
}

class LabelsView final : public ResultView {
 public:
  explicit LabelsView(LabelMap map) : map_(std::move(map)) {}

  void draw_values(const Context& context, const Pane& pane, const Surface& surface,
                   const Layer& layer) const override {
    with_shader(context, pane, pane.visible_part(layer.size),
                [&surface, map = map_, lit = context.view.lit_code](const PictureRenderer& renderer,
                                                                    const Placement& at) {
                  renderer.draw_labels(surface, map, at, lit);
                });
  }

  void draw_plot(Context& context) const override {
    const std::optional<Shown>& shown = context.scene.shown;
    shown && shown->analysis.summary.labels ? draw_codes(context, map_, shown->analysis.summary)
                                            : plot_legend(context, map_);
  }

  void draw_legend(const Context& context) const override {
    ColourKey{fmt::format("code 0, {}", map_.low_meaning),
              fmt::format("{}, {}", map_.last_ordered, map_.high_meaning),
              [this](double share) {
                return label_colour(map_,
                                    static_cast<std::uint32_t>(std::llround(map_.last_ordered * share)));
              }}
        .draw_as_item();
    if (!map_.other_meaning.empty()) next_legend_entry(packed(other_label_colour), map_.other_meaning);
    if (const std::optional<std::uint32_t> lit = context.view.lit_code)
      text(fmt::format("White: code {}", *lit));
  }

  std::string describe_pixel(const Context& context, int x, int y) const override {
    return "code " + values_at(context.surfaces.output, x, y);
  }

  void draw_marks(const Context& context, const PictureCanvas& canvas) const override {
    for (std::size_t i = 0; i < context.view.regions.size(); ++i) {
      if (const std::optional<Region>& region = context.view.regions[i])
        overlay_code_region(canvas, region->pixels(), i == 1);
    }
  }

  // While the inspector is open, the plot is a histogram with a bar for each code.
  bool plot_needs_whole_width(const Context& context) const override {
    return context.view.side_panel == SidePanel::inspector;
  }

 private:
  LabelMap map_;
};

}  // namespace

std::unique_ptr<ResultView> make_view(const LabelMap& kind) {
  return std::make_unique<LabelsView>(kind);
}

}  // namespace ks::ui

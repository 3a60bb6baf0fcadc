// What a figure of the pictures needs in order to stand alone.
#include <fmt/core.h>

#include "ui/figures/figures.h"
#include "ui/results/result_view.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// The greatest of 1, 2 and 5 times a power of ten that is at most `most`.
double round_length(double most) {
  const double power = std::pow(10, std::floor(std::log10(most)));
  for (const double factor : {5, 2}) {
    if (factor * power <= most) return factor * power;
  }
  return power;
}

// Of the shown picture, which may be resized; 0 if it is not calibrated.
double millimetres_per_shown_pixel(const Context& context) {
  const Scene& scene = context.scene;
  if (!scene.file || !scene.shown) return 0;
  const Chain chain = context.controls.shown_chain();
  if (std::ranges::any_of(chain,
                          [](const Stage& stage) { return stage.parameters.operation().replaces_input; }))
    return 0;
  const double given = context.document.measuring.millimetres_per_pixel;
  return (given > 0 ? given : scene.file->info.millimetres_per_pixel) * scene.file->info.size.width /
         scene.shown->input.width;
}

}  // namespace

void draw_scale_bar(const Context& context, const Pane& pane, bool below) {
  // It stands beside a picture that is too thin to hold it.
  Rect part = pane.visible_part(context.view.viewport.picture);
  if (std::min(part.width(), part.height()) < em(4)) part = pane.area;
  const double millimetres = millimetres_per_shown_pixel(context);
  const double unit = millimetres > 0 ? millimetres : 1;
  const double most = part.width() / 4 / pane.zoom * unit;
  if (most <= 0) return;
  const double length = round_length(millimetres > 0 ? most : std::max(most, 1.0));
  std::string label = fmt::format("{:g} {}", length, millimetres > 0 ? "mm" : "px");
  if (length < 1) label = fmt::format("{:g} µm", 1000 * length);
  const auto width = static_cast<float>(length / unit * pane.zoom);
  ImGui::PushFont(context.fonts.small_font);
  const ImVec2 corner{part.min.x + em(0.5F), below ? pane.area.max.y + em(2) : part.max.y - em(0.5F)};
  Rect box{corner - vec(0, em(1.8F)), corner + vec(std::max(width, width_of(label)) + em(0.6F), 0)};
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  if (below) context.mark("scale bar below", box);
  canvas.PushClipRectFullScreen();
  canvas.AddRectFilled(box.min, box.max, IM_COL32(0, 0, 0, 160), em(0.2F));
  const ImVec2 middle = box.cut_bottom(em(0.75F)).centre();
  canvas.AddRectFilled(middle - vec(width / 2, em(0.15F)), middle + vec(width / 2, em(0.15F)),
                       IM_COL32_WHITE);
  text_at(box.centre() + vec(0, 1), {0.5F, 0.5F}, label, IM_COL32_WHITE);
  canvas.PopClipRect();
  ImGui::PopFont();
}

void draw_picture_legend(const Context& context) {
  const auto result = shown_view(context);
  if (!result) return;
  ImGui::PushFont(context.fonts.small_font);
  result->draw_legend(context);
  ImGui::PopFont();
}

}  // namespace ks::ui

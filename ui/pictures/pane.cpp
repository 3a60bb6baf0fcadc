#include "ui/pictures/pane.h"

#include "ui/widgets/widgets.h"

namespace ks::ui {

Rect Pane::visible_part(Size picture) const {
  const ImVec2 end = rounded(corner + vec(picture.width, picture.height) * zoom);
  return {{std::max(corner.x, area.min.x), std::max(corner.y, area.min.y)},
          {std::min(end.x, area.max.x), std::min(end.y, area.max.y)}};
}

void aim(Viewport& viewport, Size picture, ImVec2 room) {
  if (viewport.picture != picture && viewport.picture != Size{}) viewport = {};
  viewport.picture = picture;
  if (viewport.fit && viewport.span > 0) {
    set_zoom(viewport, std::min(room.x, room.y) / static_cast<float>(viewport.span) * framebuffer_scale());
    viewport.fit = true;
  } else if (viewport.fit) {
    const ImVec2 size = vec(picture.width, picture.height);
    set_zoom(viewport, std::min(room.x / size.x, room.y / size.y) * framebuffer_scale());
    viewport.fit = true;
    viewport.centre = {size.x / 2, size.y / 2};
  }
  viewport.centre = {std::clamp<double>(viewport.centre.x, 0, picture.width),
                     std::clamp<double>(viewport.centre.y, 0, picture.height)};
}

Pane pane_for(const Viewport& viewport, const Rect& area) {
  const float zoom = viewport.zoom / framebuffer_scale();
  return {area, rounded(area.centre() - vec(viewport.centre.x, viewport.centre.y) * zoom), zoom};
}

void begin_pane(const Context& context, const char* name, const Pane& pane) {
  ImGui::SetCursorScreenPos(pane.area.min);
  ImGui::InvisibleButton(name, {std::max(pane.area.width(), 1.0F), std::max(pane.area.height(), 1.0F)},
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
  context.mark(name, pane.visible_part(context.view.viewport.picture));
  ImGui::PushClipRect(pane.area.min, pane.area.max, true);
}

bool dragged_from_place() {
  constexpr float least_drag = 3;  // px of the screen
  return ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] >= least_drag * least_drag;
}

bool clicked_in_place() {
  return ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left) && !dragged_from_place();
}

void end_pane(Context& context, const Pane& pane, bool may_pan) {
  ImGui::PopClipRect();
  const ImGuiIO& io = ImGui::GetIO();
  Viewport& viewport = context.view.viewport;
  const bool pans = ImGui::IsMouseDown(ImGuiMouseButton_Middle) || (may_pan && dragged_from_place());
  if (pans && ImGui::IsItemActive() && length(io.MouseDelta) > 0) {
    viewport.fit = false;
    viewport.centre = viewport.centre - Point{io.MouseDelta.x, io.MouseDelta.y} * (1 / pane.zoom);
  }
  if (!ImGui::IsItemHovered()) return;
  const Point under = pane.mouse();
  if (is_inside(under, viewport.picture))
    context.interaction.last_hovered =
        context.interaction.hovered = {std::floor(under.x + 0.5), std::floor(under.y + 0.5)};
  if (may_pan && context.interaction.tool == Tool::none && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
    fit_whole(viewport);
  if (io.MouseWheel != 0) {
    set_zoom(viewport, viewport.zoom * std::pow(1.25F, io.MouseWheel));
    const ImVec2 offset =
        (io.MousePos + vec(0.5, 0.5) - pane.area.centre()) * (framebuffer_scale() / viewport.zoom);
    // The picture's corner is rounded to the screen, which must not bring a neighbour under the cursor.
    const double leeway = std::max(0.5 - 0.51 * framebuffer_scale() / viewport.zoom, 0.0);
    const auto held = [&](double place) {
      const double pixel = std::floor(place + 0.5);
      return std::clamp(place, pixel - leeway, pixel + leeway) + 0.5;
    };
    viewport.centre = {held(under.x) - offset.x, held(under.y) - offset.y};
  }
}

void hint(const Pane& pane, std::string_view words) {
  const float wrap = std::max(pane.area.width() - em(2.5F), em(4));
  const std::string lines = wrapped(words, wrap);
  const ImVec2 half = ImGui::CalcTextSize(lines.c_str(), nullptr, false, wrap) * 0.5F;
  const ImVec2 centre{pane.area.centre().x, pane.area.max.y - em(1) - half.y};
  const ImVec2 margin = vec(em(0.7F), em(0.4F));
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(rounded(centre - half - margin), rounded(centre + half + margin), colour::panel,
                       em(0.4F));
  canvas.AddText(nullptr, 0, rounded(centre - half), colour::text, lines.c_str(), nullptr, wrap);
}

bool may_show_values(const Pane& pane) {
  return pane.zoom >= em(1.9F);
}

float pen(const Context& context) {
  return em(1) / (context.interaction.projector ? 6.0F : 9.0F);
}

PictureCanvas canvas_on(const Context& context, const Pane& pane) {
  return {*ImGui::GetWindowDrawList(), pane.corner, pane.zoom, 1.1F * pen(context)};
}

}  // namespace ks::ui

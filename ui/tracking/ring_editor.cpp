#include <cmath>

#include "ui/tracking/tracking.h"

namespace ks::ui {
namespace {

using Part = RingDrag::Part;

constexpr double least_radius = 4;  // px

Point handle_of(const Ring& ring) {
  return {ring.centre.x, ring.centre.y - ring.radius};
}

std::optional<RingDrag> grab(const WallRings& rings, Point mouse, double reach) {
  const auto take = [&](Part part, bool moves) { return RingDrag{part, moves, mouse, rings}; };
  if (distance(mouse, handle_of(rings.inner)) < reach) return take(Part::inner, true);
  if (distance(mouse, handle_of(rings.outer)) < reach) return take(Part::outer, true);
  const double to_inner = std::abs(distance(mouse, rings.inner.centre) - rings.inner.radius);
  const double to_outer = std::abs(distance(mouse, rings.outer.centre) - rings.outer.radius);
  if (std::min(to_inner, to_outer) < reach)
    return take(to_inner <= to_outer ? Part::inner : Part::outer, false);
  if (distance(mouse, rings.inner.centre) < rings.inner.radius) return take(Part::both, true);
  return std::nullopt;
}

WallRings dragged(const RingDrag& drag, Point mouse, Size frame) {
  const auto change = [&](Ring ring) -> Ring {
    if (!drag.moves) {
      const double growth = distance(mouse, ring.centre) - distance(drag.grabbed, ring.centre);
      return {ring.centre, std::clamp<double>(ring.radius + growth, least_radius,
                                              std::max({frame.width, frame.height, 8}))};
    }
    return {{std::clamp(ring.centre.x + mouse.x - drag.grabbed.x, 0.0, frame.width - 1.0),
             std::clamp(ring.centre.y + mouse.y - drag.grabbed.y, 0.0, frame.height - 1.0)},
            ring.radius};
  };
  return {drag.part == Part::outer ? drag.before.inner : change(drag.before.inner),
          drag.part == Part::inner ? drag.before.outer : change(drag.before.outer)};
}

void draw_ring(const Context& context, const Ring& ring, const Contour& contour, bool lit, const Pane& pane) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImU32 colour = packed(contour_colour(contour, 0));
  const ImVec2 centre = pane.to_screen(ring.centre);
  const float radius = static_cast<float>(ring.radius) * pane.zoom;
  canvas.AddCircle(centre, radius, IM_COL32(0, 0, 0, 170), 128, em(1) / (lit ? 3 : 4.5F));
  canvas.AddCircle(centre, radius, colour, 128, em(1) / (lit ? 5.0F : 10.0F));
  const ImVec2 handle = rounded(pane.to_screen(handle_of(ring)));
  const ImVec2 half = vec(em(0.35F), em(0.35F));
  canvas.AddRectFilled(handle - half - vec(1, 1), handle + half + vec(1, 1), IM_COL32_BLACK);
  canvas.AddRectFilled(handle - half, handle + half, colour);
  context.mark(contour.name + " ring", {centre - vec(radius, radius), centre + vec(radius, radius)});
}

}  // namespace

bool edit_rings(Context& context, const Pane& pane, int shown_frame) {
  Document& document = context.document;
  if (context.interaction.tool != Tool::none || (!document.rings && !document.contours.empty())) return false;
  std::optional<RingDrag>& drag = context.interaction.ring_drag;
  const Size frame = context.view.viewport.picture;
  WallRings rings = document.rings.value_or(centred_rings(frame));
  const Point mouse = pane.to_picture(ImGui::GetMousePos());
  if (!ImGui::IsItemActive()) drag.reset();
  std::optional<RingDrag> pointed = drag;
  if (!ImGui::IsItemActive() || ImGui::IsItemActivated()) {
    pointed = ImGui::IsItemHovered() ? grab(rings, mouse, em(0.5F) / pane.zoom) : std::nullopt;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) drag = pointed;
  }
  if (drag && ImGui::IsMousePosValid()) {
    context.controls.playing = false;
    context.controls.frame = shown_frame;
    const WallRings moved = dragged(*drag, mouse, frame);
    if (moved != rings && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
      document.rings = moved;
      document.contours = contours_of(moved, frame, shown_frame);
    }
    rings = moved;
  }
  if (pointed) ImGui::SetMouseCursor(pointed->moves ? ImGuiMouseCursor_Hand : ImGuiMouseCursor_ResizeEW);

  const Contours contours = contours_of(rings, frame);
  draw_start_points(context, pane, contours);
  draw_ring(context, rings.inner, contours.front(), pointed && pointed->part != Part::outer, pane);
  draw_ring(context, rings.outer, contours.back(), pointed && pointed->part != Part::inner, pane);
  const ImVec2 centre = rounded(pane.to_screen(rings.inner.centre));
  for (const ImVec2 arm : {vec(em(0.5F), 0), vec(0, em(0.5F))}) {
    ImGui::GetWindowDrawList()->AddLine(centre - arm, centre + arm, IM_COL32_WHITE, em(1) / 8);
  }
  return pointed.has_value();
}

}  // namespace ks::ui

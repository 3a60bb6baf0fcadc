// Selecting, moving, adding and deleting single points.
#include <fmt/core.h>

#include "core/tracking/contour_edits.h"
#include "core/tracking/wall_edits.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

std::optional<PointId> point_near_mouse(const Tracks& tracks, const Pane& pane, int frame) {
  std::optional<PointId> nearest;
  double least = em(0.6F) / pane.zoom;
  for (int contour = 0; contour < std::ssize(tracks.start); ++contour) {
    const std::span<const TrackedPoint> points = tracks.points_of(contour, frame);
    for (int i = 0; i < std::ssize(points); ++i) {
      const double apart = distance(points[i].place(), pane.mouse());
      if (!points[i].known() || apart >= least) continue;
      least = apart;
      nearest = {contour, i};
    }
  }
  return nearest;
}

// Inserts a point on the edge under the cursor. In a frame other than the contour's own, the new start point
// lies at the same share of that edge.
bool insert_on_edge(Context& context, const Pane& pane, int frame) {
  const Tracks& tracks = context.scene.tracking.tracks;
  if (point_count(tracks.start) >= max_points) return false;
  for (int index = 0; index < std::ssize(tracks.start); ++index) {
    Contour& contour = context.document.contours[index];
    const std::span<const TrackedPoint> points = tracks.points_of(index, frame);
    const int count = static_cast<int>(points.size());
    for (int edge = 0; edge < (contour.closed && count > 2 ? count : count - 1); ++edge) {
      const int next = (edge + 1) % count;
      const Point along = points[next].place() - points[edge].place();
      const Point arm = pane.mouse() - points[edge].place();
      const double share = share_along(arm, along);
      if (share <= 0 || share >= 1 || distance(arm, along * share) > em(0.4F) / pane.zoom) continue;
      insert_point(contour, edge + 1,
                   contour.points[edge] + (contour.points[next] - contour.points[edge]) * share);
      context.document.rings.reset();
      context.view.selected_point = {index, edge + 1};
      return true;
    }
  }
  return false;
}

std::vector<std::pair<int, Point>> dragged_points(const Context& context, int frame, const PointDrag& drag) {
  const Tracks& tracks = context.scene.tracking.tracks;
  const bool softly = context.interaction.drags_softly && !ImGui::GetIO().KeyShift &&
                      tracks.start == context.document.contours && tracks.at(drag.point, frame);
  if (!softly) return {{drag.point.point, drag.place}};
  return softly_dragged(tracks.points_of(drag.point.contour, frame), tracks.start[drag.point.contour].closed,
                        drag.point.point, drag.place, context.view.viewport.picture);
}

void drag_point(Context& context, const Pane& pane, int frame, PointDrag& drag) {
  const bool may_edit = !context.scene.reviews_reference() && contains(context.document.contours, drag.point);
  if (ImGui::IsMousePosValid())
    drag.place = clamped_to(pane.mouse() + drag.from_mouse, context.view.viewport.picture);
  const bool moves = may_edit && dragged_from_place();
  std::vector<std::pair<int, Point>> moved;
  if (moves) moved = dragged_points(context, frame, drag);
  for (const auto& [point, place] : moved)
    draw_marker(context, pane.to_screen(place), PointState::manual, {});
  if (ImGui::IsItemActive()) return;
  if (moves) {
    for (const auto& [point, place] : moved)
      place_point(context.document.contours[drag.point.contour], point, frame, place);
    context.document.rings.reset();
  } else {
    // The inspector opens only on release, or the pictures would move under a drag.
    context.view.side_panel = SidePanel::inspector;
  }
  context.interaction.point_drag.reset();
}

}  // namespace

bool edit_points(Context& context, const Pane& pane, int frame) {
  const Tracks& tracks = context.scene.reviewed();
  const std::optional<PointId> selected = context.view.selected_point;
  if (const std::optional<TrackedPoint> point =
          selected && contains(tracks.start, *selected) ? tracks.at(*selected, frame) : std::nullopt) {
    const ImVec2 place = pane.to_screen(point->place());
    ImGui::GetWindowDrawList()->AddCircle(place, 6 * pen(context), IM_COL32_WHITE, 24, pen(context));
    context.mark("selected point", {place, place});
  }
  if (context.interaction.tool != Tool::none) return false;
  if (std::optional<PointDrag>& drag = context.interaction.point_drag) {
    drag_point(context, pane, frame, *drag);
    return true;
  }
  if (!ImGui::IsItemHovered() || (ImGui::IsItemActive() && !ImGui::IsItemActivated())) return false;

  const std::optional<PointId> pointed = point_near_mouse(tracks, pane, frame);
  if (!pointed) {
    const bool may_edit = !context.scene.reviews_reference() && tracks.start == context.document.contours;
    return may_edit && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) &&
           insert_on_edge(context, pane, frame);
  }
  const TrackedPoint point = tracks.points_of(pointed->contour, frame)[pointed->point];
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  tooltip(context, fmt::format("{} #{} at ({:.2f}, {:.2f}) px\nscore {:.3f}, {}\nClick to inspect, or drag "
                               "to correct. Shift drags it alone.",
                               tracks.start[pointed->contour].name, pointed->point, point.x, point.y,
                               point.score, state_and_reason(point)));
  if (ImGui::IsItemClicked(ImGuiMouseButton_Left)) {
    context.interaction.point_drag = {*pointed, point.place() - pane.mouse(), point.place()};
    context.view.selected_point = pointed;
    context.controls.playing = false;
    context.controls.frame = frame;
  }
  return true;
}

void delete_selected(Context& context) {
  const std::optional<PointId> point = context.view.selected_point;
  if (!point || !context.controls.tracking() || context.scene.reviews_reference() ||
      !contains(context.document.contours, *point))
    return;
  Contour& contour = context.document.contours[point->contour];
  if (is_corrected(contour, point->point, context.controls.frame)) {
    remove_correction(contour, point->point, context.controls.frame);
    return;
  }
  remove_point(context.document.contours, *point);
  context.document.rings.reset();
  context.view.selected_point.reset();
}

void go_to_place(Context& context, const TrackPlace& place) {
  context.controls.playing = false;
  context.controls.frame = place.frame;
  context.view.selected_point = place.point;
  Viewport& viewport = context.view.viewport;
  const std::optional<TrackedPoint> point = context.scene.reviewed().at(place.point, place.frame);
  if (point && !viewport.fit) viewport.centre = point->place() + Point{0.5, 0.5};
}

void go_to_suspect(Context& context, bool backwards) {
  if (!context.controls.tracking()) return;
  const std::optional<TrackPlace> place = next_suspect_place(context.scene.reviewed(), context.controls.frame,
                                                             context.view.selected_point, backwards);
  if (!place) {
    context.interaction.flash = "No point is suspect or lost";
    return;
  }
  go_to_place(context, *place);
  context.view.side_panel = SidePanel::inspector;
}

}  // namespace ks::ui

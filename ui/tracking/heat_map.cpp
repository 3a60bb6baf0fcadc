#include <fmt/core.h>

#include "ui/pictures/layers.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

void draw_heat_map(Context& context, const Rect& area) {
  const Scene& scene = context.scene;
  const Tracks& tracks = scene.reviewed();
  const Buffer& map =
      scene.reviews_reference() ? scene.tracking.reference_score_map : scene.tracking.score_map;
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(area.min, area.max, colour::stage);
  if (map) draw_stretched(context, area, map);
  const int points = point_count(tracks.start);
  if (points == 0 || area.width() < 1) return;

  const ImVec2 cell =
      vec(area.width() / static_cast<float>(scene.frames()), area.height() / static_cast<float>(points));
  const float x = std::round(area.min.x + (static_cast<float>(context.controls.frame) + 0.5F) * cell.x);
  canvas.AddRectFilled({x, area.min.y}, {x + 1, area.max.y}, IM_COL32_WHITE);
  if (const std::optional<PointId>& selected = context.view.selected_point;
      selected && contains(tracks.start, *selected))
    canvas.AddCircle(
        {x, area.min.y + (static_cast<float>(index_of(tracks.start, *selected)) + 0.5F) * cell.y}, em(0.25F),
        IM_COL32_WHITE, 12, 1.5F);

  ImGui::SetCursorScreenPos(area.min);
  ImGui::InvisibleButton("heat map", area.size());
  context.mark("heat map");
  if ((!ImGui::IsItemHovered() && !ImGui::IsItemActive()) || !ImGui::IsMousePosValid()) return;
  const ImVec2 mouse = ImGui::GetMousePos() + vec(0.5, 0.5) - area.min;
  const int frame = std::clamp(static_cast<int>(mouse.x / cell.x), 0, scene.frames() - 1);
  // A row may be thinner than a pixel, so the worst point near the cursor is the one that is meant.
  const auto row_at = [&](float y) { return std::clamp(static_cast<int>(y / cell.y), 0, points - 1); };
  int row = row_at(mouse.y);
  if (frame < std::ssize(tracks.frames) && !tracks.frames[frame].empty()) {
    const std::vector<TrackedPoint>& column = tracks.frames[frame];
    for (int i = row_at(mouse.y - 1.5F); i <= row_at(mouse.y + 1.5F); ++i) {
      if (column[i].flagged() && (!column[row].flagged() || column[i].score < column[row].score)) row = i;
    }
  }
  const TrackPlace place{id_of(tracks.start, row), frame};
  const std::optional<TrackedPoint> point = tracks.at(place.point, frame);
  tooltip(context, fmt::format("{} #{} in frame {}: {}\nEach row is a point. Dark is a good match, yellow is "
                               "suspect, orange lost, and white corrected.",
                               tracks.start[place.point.contour].name, place.point.point, frame,
                               point ? fmt::format("score {:.2f}, {}", point->score, state_and_reason(*point))
                                     : "not tracked"));
  if (ImGui::IsItemActive()) go_to_place(context, place);
}

}  // namespace ks::ui

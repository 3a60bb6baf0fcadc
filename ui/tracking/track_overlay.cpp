#include <fmt/core.h>

#include "ui/pictures/layers.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

constexpr ImU32 shadow = IM_COL32(0, 0, 0, 160);

// Draws the strokes line by line, since a polyline's mitres spike where points fall on each other.
void draw_placed_strokes(std::span<const Stroke> strokes, float pen_width,
                         const std::function<ImVec2(Point)>& place) {
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 centring = vec(0.5, 0.5);  // undoes the half pixel that AddLine adds
  const auto draw = [&](const Stroke& stroke, ImU32 colour, float width) {
    if (stroke.from == stroke.to) {
      canvas.AddCircleFilled(place(stroke.from), width / 2, colour, 12);
    } else {
      canvas.AddLine(place(stroke.from) - centring, place(stroke.to) - centring, colour, width);
    }
  };
  for (const Stroke& stroke : strokes) {
    if (stroke.shadowed) draw(stroke, shadow, (stroke.width + 1.2F) * pen_width);
  }
  for (const Stroke& stroke : strokes) draw(stroke, packed(stroke.colour), stroke.width * pen_width);
}

void label_at(const Context& context, ImVec2 centre, const std::string& words, ImU32 colour) {
  ImGui::PushFont(context.fonts.small_font);
  const ImVec2 half = vec(width_of(words) / 2 + 2, ImGui::GetFontSize() / 2);
  ImGui::PopFont();
  ImGui::GetWindowDrawList()->AddRectFilled(rounded(centre - half), rounded(centre + half), shadow, em(0.2F));
  text_at(centre, {0.5F, 0.5F}, words, colour, context.fonts.small_font);
}

// Each segment's number and strain, inside the wall.
void label_segments(const Context& context, const Pane& pane, const Tracks& tracks, int frame,
                    const Measurements& measurements) {
  const FrameMeasures* measures = measurements.at(frame);
  const std::span<const TrackedPoint> points =
      measurements.wall ? tracks.points_of(*measurements.wall, frame) : std::span<const TrackedPoint>();
  if (measures == nullptr || points.size() < measurements.shares.size() || points.empty()) return;
  Point middle;
  for (const TrackedPoint& point : points)
    middle = middle + point.place() * (1.0 / static_cast<double>(points.size()));
  float radius = 0;
  for (const TrackedPoint& point : points)
    radius +=
        length(pane.to_screen(point.place()) - pane.to_screen(middle)) / static_cast<float>(points.size());
  const bool roomy = radius > em(5);
  for (int segment = 0; segment < wall_segments; ++segment) {
    Point sum;
    double weight = 0;
    for (std::size_t edge = 0; edge < measurements.shares.size(); ++edge) {
      sum = sum + (points[edge].place() + points[(edge + 1) % points.size()].place()) *
                      (measurements.shares[edge][segment] / 2);
      weight += measurements.shares[edge][segment];
    }
    if (weight == 0) continue;
    const ImVec2 on_wall = pane.to_screen(sum * (1 / weight));
    const ImVec2 inwards = pane.to_screen(middle) - on_wall;
    label_at(context, on_wall + inwards * (em(roomy ? 2.2F : 0.9F) / std::max(length(inwards), 1.0F)),
             roomy ? fmt::format("{}: {:+.0f}%", segment + 1, 100 * measures->strains.segments[segment])
                   : std::to_string(segment + 1),
             IM_COL32_WHITE);
  }
}

// Draws a line from each point to where the other tracker has it.
void draw_links(const Context& context, const Pane& pane, const Tracks& tracks, const Tracks& other,
                int frame) {
  std::vector<Stroke> links;
  const std::vector<std::optional<PointId>> partners = partners_in(other, tracks.start);
  for (int i = 0; frame < std::ssize(tracks.frames) && i < std::ssize(tracks.frames[frame]); ++i) {
    const TrackedPoint& ours = tracks.frames[frame][i];
    const std::optional<PointId>& partner = partners[i];
    const std::optional<TrackedPoint> theirs = partner ? other.at(*partner, frame) : std::nullopt;
    if (ours.known() && theirs) links.push_back({ours.place(), theirs->place(), {255, 255, 255}, 1.2F});
  }
  draw_strokes(context, pane, links);
}

void draw_m_mode_line(const Context& context, const Pane& pane) {
  const std::optional<MMode>& mode = context.scene.review.m_mode;
  if (!mode || context.view.plot_tab != PlotTab::m_mode || !context.shows_plots()) return;
  const Stroke line{mode->line[0], mode->line[1], {255, 255, 255}, 0.7F};
  draw_strokes(context, pane, {&line, 1});
  label_at(context, pane.to_screen(line.from), "A", IM_COL32_WHITE);
  label_at(context, pane.to_screen(line.to), "B", IM_COL32_WHITE);
}

std::string_view advice(const Context& context, int frame) {
  const TrackingState& tracking = context.scene.tracking;
  if (context.interaction.tool != Tool::none) return "";
  if (context.document.contours.empty())
    return "Drag the rings at the left onto the wall, or press Draw and click along it";
  const std::vector<std::vector<TrackedPoint>>& frames = context.scene.reviewed().frames;
  if (frame < std::ssize(frames) && !frames[frame].empty()) return "";
  return tracking.running ? "Tracking has not reached this frame yet" : "This frame is not tracked";
}

}  // namespace

void draw_strokes(const Context& context, const Pane& pane, std::span<const Stroke> strokes) {
  draw_placed_strokes(strokes, pen(context), [&](Point point) { return pane.to_screen(point); });
}

void draw_marker(const Context& context, ImVec2 centre, PointState state, Rgb colour) {
  const float size = pen(context);
  draw_placed_strokes(marker_strokes(state, colour), size,
                      [&](Point point) { return centre + vec(point.x, point.y) * size; });
}

void draw_marker_legend(const Context& context) {
  for (const PointState state : {PointState::ok, PointState::suspect, PointState::lost, PointState::manual}) {
    if (state != PointState::ok) ImGui::SameLine(0, em(0.45F));
    ImGui::Dummy({em(0.75F), ImGui::GetTextLineHeight()});
    draw_marker(context, last_item().centre(), state, okabe_ito::orange);
    ImGui::SameLine(0, em(0.2F));
    text(name_of(state), colour::quiet_text);
  }
}

std::string state_and_reason(const TrackedPoint& point) {
  return fmt::format("{}{}{}", name_of(point.state), point.doubt == Doubt::none ? "" : "\n",
                     words_for(point.doubt));
}

void draw_start_points(const Context& context, const Pane& pane, const Contours& contours) {
  for (std::size_t i = 0; i < contours.size(); ++i) {
    for (const Point point : contours[i].points)
      draw_marker(context, pane.to_screen(point), PointState::ok, contour_colour(contours[i], i));
  }
}

void draw_tracks(const Context& context, const Pane& pane, const Tracks& tracks, int frame,
                 const Measurements* measurements) {
  const OverlayOptions& options = context.view.overlay;
  const TrackDrawing drawing = track_drawing(tracks, frame, options, measurements);
  draw_strokes(context, pane, drawing.strokes);
  ImVec2 numbered{-1e6F, 0};
  for (const Marker& marker : drawing.markers) {
    const ImVec2 place = pane.to_screen(marker.point.place());
    if (!pane.area.contains(place)) continue;
    draw_marker(context, place, marker.point.state, marker.colour);
    if (!options.numbers || length(place - numbered) < em(1.2F)) continue;
    label_at(context, place + vec(em(0.6F), -em(0.6F)), std::to_string(marker.id.point), IM_COL32_WHITE);
    numbered = place;
  }
  if (options.strain && measurements != nullptr) label_segments(context, pane, tracks, frame, *measurements);
}

void draw_tracking_panes(Context& context, int frame, const Pane& left, const Pane& right) {
  const Scene& scene = context.scene;
  const TrackingState& tracking = scene.tracking;
  const Tracks* other =
      tracking.reference ? (scene.reviews_reference() ? &tracking.tracks : &*tracking.reference) : nullptr;

  begin_pane(context, "input", left);
  draw_input(context, left);
  if (other != nullptr) draw_tracks(context, left, *other, frame, nullptr);
  const bool edits =
      scene.is_clip() && (use_tool(context, left) || (other == nullptr && edit_rings(context, left, frame)));
  end_pane(context, left, !edits);

  begin_pane(context, "output", right);
  if (!scene.is_clip()) {
    message_in(right.area,
               "Tracking needs a clip. Open one with Ctrl+O, or choose the simulated heart under Samples.");
    end_pane(context, right, true);
    return;
  }
  draw_input(context, right);
  draw_tracks(context, right, scene.reviewed(), frame, &context.scene.review.measurements);
  if (other != nullptr) draw_links(context, right, scene.reviewed(), *other, frame);
  draw_m_mode_line(context, right);
  const bool has_mouse = use_tool(context, right) || edit_points(context, right, frame);
  if (const std::string_view words = advice(context, frame); !words.empty() && !context.is_figure)
    hint(right, words);
  end_pane(context, right, !has_mouse);
}

}  // namespace ks::ui

#include <fmt/core.h>

#include <cmath>

#include "ui/panels/panels.h"
#include "ui/shell/shortcuts.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// Draws in a button, with coordinates from -1 to 1 around its centre.
struct Icon {
  ImVec2 centre;

  ImVec2 at(float x, float y) const { return centre + rounded(vec(x, y) * em(0.38F)); }
  void arrow(float from, float to) const {
    const float turn = to > from ? 1 : -1;  // ImGui smooths the edges of clockwise shapes only
    ImGui::GetWindowDrawList()->AddTriangleFilled(at(from, -turn), at(to, 0), at(from, turn), colour::text);
  }
  void bar(float from, float to) const {
    ImGui::GetWindowDrawList()->AddRectFilled(at(from, -1), at(to, 1), colour::text);
  }
};

Icon icon_button(Context& context, const char* title, float width = 1.9F) {
  const Shortcut& action = shortcut(title);
  ImGui::PushID(title);
  if (ImGui::Button("", {em(width), 0})) action.run(context);
  ImGui::PopID();
  context.mark(title);
  tooltip(context, fmt::format("{} ({})", title, action.keys));
  const Icon icon{rounded(last_item().centre())};
  ImGui::SameLine(0, em(0.25F));
  return icon;
}

void draw_transport_buttons(Context& context) {
  const Icon first = icon_button(context, "First frame");
  first.bar(-1.3F, -1);
  first.arrow(0.1F, -1);
  first.arrow(1.2F, 0.1F);
  const Icon previous = icon_button(context, "Previous frame");
  previous.arrow(0.2F, -1);
  previous.bar(0.5F, 0.9F);
  const Icon play = icon_button(context, "Play or pause", 2.8F);
  if (context.controls.playing) {
    play.bar(-0.8F, -0.2F);
    play.bar(0.2F, 0.8F);
  } else {
    play.arrow(-0.7F, 1.1F);
  }
  const Icon next = icon_button(context, "Next frame");
  next.bar(-0.9F, -0.5F);
  next.arrow(-0.2F, 1);
  toggle(context, "Loop", context.controls.loop, "Start again after the last frame (L)");
}

std::string progress_of(const Scene& scene) {
  if (scene.tracking.running) return "tracking…";
  if (scene.tracking.failed) return "stopped early";
  std::int64_t flagged = 0;
  const Tracks& tracks = scene.reviewed();
  for (const std::vector<TrackedPoint>& points : tracks.frames)
    flagged += std::ranges::count_if(points, &TrackedPoint::flagged);
  const double all = 1.0 * tracks.tracked_frames() * point_count(tracks.start);
  return all > 0 ? fmt::format("{:.1f} % flagged", 100 * static_cast<double>(flagged) / all) : "";
}

}  // namespace

void draw_transport(Context& context) {
  if (!context.scene.file) return;
  draw_transport_buttons(context);
  Controls& controls = context.controls;
  const SourceInfo& info = context.scene.file->info;
  const int last = info.frames - 1;
  const auto position = [&](int frame) {
    const double rate = context.document.measuring.frames_per_second;
    const std::optional<double> seconds = rate > 0 ? frame / rate : info.seconds_at(frame);
    const std::string time =
        seconds && ImGui::GetWindowWidth() > em(36) ? fmt::format("   {:.2f} s", *seconds) : "";
    return fmt::format("frame {} / {}{}", frame, last, time);
  };

  ImGui::SameLine(0, em(0.9F));
  Rect row = remaining_area();
  const Rect label = row.cut_right(width_of(position(last)) + em(1.6F));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.2F));
  float share = static_cast<float>(controls.frame) / static_cast<float>(last);
  if (track_slider("scrubber", share, row.width())) {
    controls.playing = false;
    controls.frame = static_cast<int>(std::lround(static_cast<double>(share) * last));
  }
  context.mark("scrubber");
  tooltip(context, "Drag to any frame. The arrow keys step by one.");
  const float under = ImGui::GetItemRectMax().y + em(0.25F);
  text_at({label.max.x, label.min.y + ImGui::GetFrameHeight() / 2}, {1, 0.5F}, position(controls.frame),
          colour::text);
  if (!controls.tracking() || row.max.y - under < em(1)) return;

  // Each frame's column lies under the knob's place for it.
  const float inset = std::max(
      slider_knob_radius() - (row.width() - 2 * slider_knob_radius()) / static_cast<float>(2 * last), 0.0F);
  const Rect map{rounded({row.min.x + inset, under}), rounded({row.max.x - inset, row.max.y})};
  ImGui::PushFont(context.fonts.small_font);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.4F), em(0.1F)});
  const char* enlarge = "Taller";
  const float left = row.min.x - em(0.6F) - buttons_width({enlarge});
  ImGui::SetCursorScreenPos({left, map.min.y + em(0.4F)});
  toggle(context, enlarge, context.interaction.enlarges_heat_map,
         "Give each point's row enough height to click on");
  text_at({left - em(0.5F), last_item().centre().y}, {1, 0.5F}, "scores: dark is good", colour::quiet_text);
  ImGui::PopStyleVar();
  ImGui::PopFont();
  text_at({label.max.x, map.centre().y}, {1, 0.5F}, progress_of(context.scene), colour::quiet_text,
          context.fonts.small_font);
  draw_heat_map(context, map);
}

}  // namespace ks::ui

#include <fmt/core.h>

#include "ui/panels/panels.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

void draw_camera_bar(Context& context, const CameraState& camera) {
  const Rect row = remaining_area().cut_top(ImGui::GetFrameHeight());
  ImGui::GetWindowDrawList()->AddCircleFilled({row.min.x + em(0.5F), row.centre().y}, em(0.42F),
                                              IM_COL32(235, 50, 50, 255));
  ImGui::SetCursorScreenPos(row.min + vec(em(1.4F), 0));
  ImGui::AlignTextToFramePadding();
  heading(context, "Camera on");
  context.mark("camera on");
  tooltip(context, camera.device);
  const float buttons = buttons_width({"Freeze", "Last seconds", "Turn off"});
  std::string state = fmt::format("{:.0f} frames/s, {} dropped", camera.frames_per_second, camera.dropped);
  if (camera.frame == 0) state = "starting…";
  if (camera.is_saving) state = "saving…";
  ImGui::SameLine();
  text(shortened(state, ImGui::GetContentRegionAvail().x - buttons - em(0.5F)), colour::quiet_text);
  tooltip(context,
          "The newest frame is always taken. Those that came while another was computed are dropped.");
  align_right(buttons);
  ImGui::BeginDisabled(camera.frame == 0 || camera.is_saving);
  if (button(context, "Freeze", "Save this frame as a picture, open it, and turn the camera off (Space)"))
    context.actions.emplace_back(Request::freeze);
  ImGui::SameLine();
  if (button(context, "Last seconds",
             "Save the last five seconds as a clip, open it, and turn the camera off"))
    context.actions.emplace_back(Request::keep_last_seconds);
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button(context, "Turn off", "Go back to the file, and keep nothing"))
    context.actions.emplace_back(Request::turn_off_camera);
}

}  // namespace ks::ui

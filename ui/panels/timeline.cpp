#include "ui/panels/timeline.h"

#include <algorithm>

#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

struct TimelineRow {
  TimedStep step;
  const Phase* phase;
};

std::vector<TimelineRow> timeline_rows(const Timing& timing) {
  std::vector<TimelineRow> rows;
  for (const Phase& phase : phases) {
    if (phase.time == &Timing::compute && !timing.steps.empty()) {
      for (const TimedStep& step : timing.steps) rows.push_back({step, &phase});
    } else if (timing.*phase.time > 0) {
      rows.push_back({{phase.name, timing.*phase.time}, &phase});
    }
  }
  return rows;
}

}  // namespace

void draw_timeline(Context& context, const Rect& area, const TimedRun& run) {
  ImGui::SetCursorScreenPos(area.min);
  ImGui::BeginChild("timeline", area.max - area.min);
  ImGui::PushFont(context.fonts.small_font);
  const float line = em(1.15F);
  const double total = std::max(run.timing.total(), 1e-6);
  double start = 0;
  for (const auto& [step, phase] : timeline_rows(run.timing)) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float middle = corner.y + line / 2;
    const float name_width = std::clamp(0.3F * width, em(9.5F), em(13));
    const float left = corner.x + name_width + em(5);
    const auto x_at = [&](double time) {
      return left + static_cast<float>(time / total) * std::max(width - name_width - em(5.5F), 1.0F);
    };
    text_at({corner.x, middle}, {0, 0.5F}, shortened(step.name, name_width), colour::text);
    text_at({left - em(0.7F), middle}, {1, 0.5F}, format_duration(step.milliseconds), colour::text);
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddLine({left, middle}, {x_at(total), middle}, colour::control_hovered);
    draw.AddRectFilled({x_at(start), middle - 0.4F * line},
                       {std::max(x_at(start + step.milliseconds), x_at(start) + 2), middle + 0.4F * line},
                       packed(phase->colour));
    start += step.milliseconds;
    ImGui::Dummy({width, line - ImGui::GetStyle().ItemSpacing.y});
    tooltip(context, phase->help);
  }
  ImGui::PopFont();
  ImGui::EndChild();
}

}  // namespace ks::ui

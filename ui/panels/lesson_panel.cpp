#include <fmt/core.h>

#include "ui/panels/panels.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

float lesson_height(const OpenLesson& open, float width) {
  const std::string& words = open.lesson.steps.at(open.step).text;
  return ImGui::GetFrameHeightWithSpacing() +
         ImGui::CalcTextSize(wrapped(words, width).c_str(), nullptr, false, width).y;
}

void draw_lesson(Context& context, const OpenLesson& open) {
  const int step = static_cast<int>(open.step);
  const int count = static_cast<int>(open.lesson.steps.size());
  const LessonStep& now = open.lesson.steps.at(open.step);
  const std::string place = fmt::format("{} of {}", step + 1, count);
  const char* onwards = step + 1 < count ? "Next" : "Finish";
  const float buttons = buttons_width({"Back", onwards, "Close"}) + width_of(place) + em(0.8F);
  ImGui::AlignTextToFramePadding();
  heading(context, shortened(now.title, (ImGui::GetContentRegionAvail().x - buttons) * 0.9F));
  ImGui::SameLine(0, em(1));
  if (const float room = ImGui::GetContentRegionAvail().x - buttons - em(1); room > em(4))
    text(shortened(context.shows_controls() ? open.lesson.title : "C shows the controls, and T the plots",
                   room),
         colour::quiet_text);
  align_right(buttons);
  text(place, colour::quiet_text);
  ImGui::SameLine(0, em(0.8F));
  ImGui::BeginDisabled(step == 0);
  if (button(context, "Back", "The step before (Page Up)")) context.actions.emplace_back(GoToStep{step - 1});
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (button(context, onwards, "The next step (Page Down)", true))
    context.actions.emplace_back(GoToStep{step + 1});
  ImGui::SameLine();
  if (button(context, "Close", "End the lesson, and keep what is shown"))
    context.actions.emplace_back(GoToStep{-1});
  paragraph(now.text, colour::text);
}

}  // namespace ks::ui

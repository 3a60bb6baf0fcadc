#include <fmt/core.h>

#include "ui/lessons/lessons.h"
#include "ui/shell/imgui_version.h"
#include "ui/shell/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void draw_choices(const Context& context, const LessonQuestion& question) {
  LessonView& view = context.interaction.lesson;
  for (int i = 0; i < std::ssize(question.choices); ++i) {
    const std::string& choice = question.choices[i];
    const std::string label = shortened(choice, ImGui::GetWindowWidth() - em(4));
    const float width = width_of(label) + em(1.2F);
    if (i > 0) same_line_if_room(width);
    if (button(context, fmt::format("##choice {}", i).c_str(), label == choice ? "Give this answer" : choice,
               view.is_right && view.answer == choice, width)) {
      view.answer = choice;
      view.is_right = question.is_answered_by(choice);
    }
    context.mark("choice " + choice);
    text_at(last_item().centre(), {0.5F, 0.5F}, label, colour::text);
  }
}

void draw_question_of_step(Context& context, const LessonQuestion& question) {
  LessonView& view = context.interaction.lesson;
  draw_rich_text(context, question.text, colour::highlight);
  if (question.choices.empty()) {
    if (text_field(context, "answer", "Your answer", view.answer, em(10))) view.is_right.reset();
    // A presenter's remote goes on working.
    for (const Shortcut& turn : {shortcut("Next step or picture"), shortcut("Previous step or picture")}) {
      if (ImGui::IsItemActive() && imgui::key_pressed(turn.key)) turn.run(context);
    }
    const bool is_entered = ImGui::IsItemDeactivated() && enter_pressed();
    ImGui::SameLine();
    if (button(context, "Check", "See whether that is right (Enter)") || is_entered)
      view.is_right = question.is_answered_by(view.answer);
  } else {
    draw_choices(context, question);
  }
  if (!view.is_right) return;
  const bool is_right = *view.is_right;
  const char* verdict = is_right ? "✓ Right" : "Not yet. Look again.";
  same_line_if_room(width_of(verdict));
  text(verdict, is_right ? colour::good : colour::bad);
  context.mark(is_right ? "right" : "wrong");
  if (is_right && !question.explanation.empty()) draw_rich_text(context, question.explanation);
}

}  // namespace

void draw_step_text(Context& context, const LessonStep& step) {
  if (!step.text.empty()) draw_rich_text(context, step.text);
  if (step.question) draw_question_of_step(context, *step.question);
}

void draw_lesson(Context& context, const OpenLesson& open) {
  const int step = static_cast<int>(open.step);
  const int count = static_cast<int>(open.lesson.steps.size());
  const LessonStep& now = open.lesson.steps.at(open.step);
  const std::string place = fmt::format("{} of {}", step + 1, count);
  const char* onwards = step + 1 < count ? "Next" : "Finish";
  const float buttons = buttons_width({"Back", onwards, "Close"}) + width_of(place) + em(0.8F);
  const Rect row = remaining_area().cut_top(ImGui::GetFrameHeight());
  ImGui::PushFont(context.fonts.prose_bold);
  const std::string title = shortened(now.title, row.width() - buttons - em(1));
  text_at({row.min.x, row.centre().y}, {0, 0.5F}, title, colour::text);
  ImGui::Dummy({width_of(title), row.height()});
  ImGui::PopFont();
  ImGui::SameLine(0, em(1));
  ImGui::AlignTextToFramePadding();
  if (const float room = ImGui::GetContentRegionAvail().x - buttons - em(1); room > em(4))
    text(shortened(open.lesson.title, room), colour::quiet_text);
  ImGui::SetCursorScreenPos({row.max.x - buttons, row.min.y});
  ImGui::AlignTextToFramePadding();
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
  if (context.interaction.projector) ImGui::SetCursorScreenPos({row.min.x, row.max.y + em(0.1F)});
  draw_step_text(context, now);
}

}  // namespace ks::ui

#include <fmt/core.h>

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "ui/lessons/lessons.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

// The last row is always empty, for one more choice.
void edit_choices(const Context& context, LessonQuestion& question) {
  std::vector<std::string>& choices = question.choices;
  if (choices.size() < max_choices && (choices.empty() || !choices.back().empty())) choices.emplace_back();
  for (int i = 0; i < std::ssize(choices); ++i) {
    const bool is_right = !choices[i].empty() && choices[i] == question.answer;
    ImGui::PushID(i);
    if (ImGui::RadioButton("##right", is_right)) question.answer = choices[i];
    ImGui::PopID();
    context.mark(fmt::format("right choice {}", i + 1));
    tooltip(context, "This is the right one");
    ImGui::SameLine();
    if (text_field(context, fmt::format("choice {}", i + 1).c_str(), "An answer to choose", choices[i], -1) &&
        is_right)
      question.answer = choices[i];
  }
}

LessonQuestion without_empty_choices(LessonQuestion question) {
  std::erase_if(question.choices, [](const std::string& choice) { return trim(choice).empty(); });
  return question;
}

std::string_view what_is_lacking(const LessonQuestion& question) {
  if (trim(question.text).empty()) return "Type the question.";
  if (question.choices.empty()) return trim(question.answer).empty() ? "Give the right answer." : "";
  return std::ranges::count(question.choices, question.answer) == 0 ? "Mark the right choice." : "";
}

}  // namespace

void edit_question(Context& context, std::optional<LessonQuestion>& question) {
  std::optional<LessonQuestion>& edited = context.interaction.lesson.edited_question;
  if (!begin_dialog("step's question", edited.has_value()) || !edited) return;
  heading(context, "A question for this step");
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  text_field(context, "question text", "The question", edited->text, -1);
  small_paragraph(context, "Give answers to choose from, or leave them out to have the answer typed.");
  edit_choices(context, *edited);
  if (without_empty_choices(*edited).choices.empty()) {
    text_field(context, "right answer", "The right answer: a number or a word", edited->answer, -1);
    if (parse_real(trim(edited->answer)))
      number_row(context, "Tolerance", edited->tolerance, {0, 1e9, 0.01F, "± %g"},
                 "By how much the number may be off");
  }
  text_field(context, "explanation", "Why it is right, shown afterwards", edited->explanation, -1);

  const LessonQuestion finished = without_empty_choices(*edited);
  const std::string_view lacking = what_is_lacking(finished);
  ImGui::BeginDisabled(!lacking.empty());
  const bool keeps = button(context, "Keep", "Ask this question", true);
  ImGui::EndDisabled();
  ImGui::SameLine();
  const bool removes = button(context, "Remove", "Ask no question in this step");
  ImGui::SameLine();
  const bool cancels = button(context, "Cancel", "Leave the step as it was");
  ImGui::SameLine();
  text(lacking, colour::quiet_text);
  if (keeps) question = finished;
  if (removes) question.reset();
  if (keeps || removes || cancels) edited.reset();
  ImGui::EndPopup();
}

}  // namespace ks::ui

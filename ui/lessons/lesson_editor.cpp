#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "core/base/text.h"
#include "ui/lessons/lessons.h"
#include "ui/lessons/rich_text.h"
#include "ui/shell/imgui_version.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

bool editor_button(const Context& context, const char* label, std::string_view help, bool enabled = true) {
  same_line_if_room(buttons_width({label}));
  ImGui::BeginDisabled(!enabled);
  const bool pressed = button(context, label, help);
  ImGui::EndDisabled();
  return pressed;
}

void draw_order_buttons(const Context& context, EditLesson& edit) {
  std::vector<LessonStep>& steps = edit.lesson.steps;
  if (editor_button(context, "Earlier", "Move this step one place to the front", edit.step > 0)) {
    std::swap(steps[edit.step], steps[edit.step - 1]);
    --edit.step;
  }
  if (editor_button(context, "Later", "Move this step one place to the back", edit.step + 1 < steps.size())) {
    std::swap(steps[edit.step], steps[edit.step + 1]);
    ++edit.step;
  }
  auto& deleted = context.interaction.lesson.deleted;
  if (editor_button(context, "Delete", "Delete this step. A lesson keeps at least one.", steps.size() > 1)) {
    deleted = {edit.step, steps[edit.step]};
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(edit.step));
    edit.step = std::min(edit.step, steps.size() - 1);
    edit.sets_up = true;
  }
  if (deleted &&
      editor_button(context, "Restore", "Bring the deleted step back", steps.size() < max_lesson_steps)) {
    edit.step = std::min(deleted->first, steps.size());
    steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(edit.step), deleted->second);
    edit.sets_up = true;
    deleted.reset();
  }
}

void draw_lesson_row(Context& context, const OpenLesson& open, EditLesson& edit) {
  const int step = static_cast<int>(open.step);
  const int count = static_cast<int>(open.lesson.steps.size());
  text_field(context, "lesson title", "The lesson's title", edit.lesson.title, em(12));
  if (editor_button(context, "←", "The step before (Page Up)", step > 0))
    context.actions.emplace_back(GoToStep{step - 1});
  ImGui::SameLine();
  text(fmt::format("{} of {}", step + 1, count));
  if (editor_button(context, "→", "The next step (Page Down)", step + 1 < count))
    context.actions.emplace_back(GoToStep{step + 1});
  if (editor_button(context, "Add this view", "Add what is shown below as a new step, after this one"))
    context.actions.emplace_back(Request::add_step);
  const Document& own = open.lesson.steps.at(open.step).setup.document;
  const bool differs =
      context.scene.saving.unsaved || describe(own.chain) != describe(context.document.chain);
  same_line_if_room(buttons_width({"Use this view"}));
  if (button(context, "Use this view",
             "Let this step show what is shown below. Until then, changes there are not in the lesson.",
             differs))
    context.actions.emplace_back(Request::retake_step);
  draw_order_buttons(context, edit);
  const char* state = open.is_saving ? "Saving…" : "Saved";
  if (open.is_unsaved) state = "Not saved";
  align_buttons_right({state, "Done"});
  ImGui::AlignTextToFramePadding();
  text(state, open.is_unsaved ? colour::bad : colour::quiet_text);
  tooltip(context,
          "The steps are saved as you edit them. Hand out the folder " + open.file.parent_path().string());
  ImGui::SameLine();
  if (button(context, "Done", "See the lesson as the class does", true))
    context.actions.emplace_back(Request::end_editing);
}

void draw_symbols(const Context& context, std::string& words) {
  if (editor_button(context, "Symbol…", "Put a mathematical sign or a Greek letter into the text"))
    ImGui::OpenPopup("symbols");
  if (!ImGui::BeginPopup("symbols")) return;
  constexpr int columns = 12;
  int drawn = 0;
  for (const std::string_view symbol :
       split("× · ÷ ± − ≈ ≠ ≤ ≥ ∞ ∝ ° ∑ ∏ ∫ ∂ ∇ √ ∗ ∈ ‖ → ⌊ ⌋ α β γ δ ε θ λ μ π σ ω Δ "
             "⁻ ¹ ² ³ ⁿ ₀ ₁ ₂ ᵢ ⱼ ₓ ′",
             ' ')) {
    if (drawn++ % columns > 0) ImGui::SameLine(0, em(0.2F));
    if (!button(context, std::string(symbol).c_str(), "", false, em(1.9F))) continue;
    int& cursor = context.interaction.lesson.cursor;
    if (cursor < 0 || cursor > std::ssize(words)) cursor = static_cast<int>(words.size());
    words.insert(cursor, symbol);
    cursor += static_cast<int>(symbol.size());
    ImGui::CloseCurrentPopup();
  }
  close_popup_on_escape();
  ImGui::EndPopup();
}

// ImGui's box does not wrap, so the lines are broken in the text itself, as it is typed.
void draw_text_box(const Context& context, std::string& words) {
  struct Box {
    int& cursor;
    float width;

    std::string broken(std::string text) const {
      return with_soft_breaks(std::move(text),
                              [this](std::string_view line) { return width_of(line) < width; });
    }
  };
  Box box{context.interaction.lesson.cursor, ImGui::GetContentRegionAvail().x - em(2.5F)};
  const std::string shown = box.broken(words);
  std::string typed = shown;
  note_characters(typed);
  ImGui::InputTextMultiline(
      "##text", &typed, {-1, -1}, ImGuiInputTextFlags_CallbackAlways,
      [](ImGuiInputTextCallbackData* field) {
        const Box& own = *static_cast<Box*>(field->UserData);
        own.cursor = field->CursorPos;
        const std::string_view now(field->Buf, field->BufTextLen);
        if (const std::string broken = own.broken(std::string(now)); broken != now) {
          std::ranges::copy(broken, field->Buf);
          field->BufDirty = true;
        }
        return 0;
      },
      &box);
  if (typed != shown) words = typed;
  context.mark("step text");
}

void draw_step_fields(Context& context, LessonStep& step) {
  LessonView& view = context.interaction.lesson;
  const float buttons =
      buttons_width({"Symbol…", "Question…", "Point at…"}) + ImGui::GetStyle().ItemSpacing.x;
  if (std::exchange(view.is_step_added, false)) imgui::focus_next_field();
  text_field(context, "step title", "The step's title", step.title,
             std::max(ImGui::GetContentRegionAvail().x - buttons, em(4)));
  draw_symbols(context, step.text);
  if (editor_button(context, "Question…", "Ask a question, and have the answer checked"))
    view.edited_question = step.question.value_or(LessonQuestion{});
  if (step.points_at.empty()) {
    view.picks_control |=
        editor_button(context, "Point at…", "Click a control, which this step then shows and rings");
  } else if (editor_button(context, "Unpoint", fmt::format("No longer point at \"{}\"", step.points_at))) {
    step.points_at.clear();
  }
  draw_text_box(context, step.text);
  const char* syntax =
      "**bold**, `code`, and a list with - or 1. in front of each line.\nLines run on; an empty one begins a "
      "paragraph.";
  if (step.text.empty())
    text_at(last_item().min + ImGui::GetStyle().FramePadding, {0, 0}, syntax, colour::quiet_text,
            context.fonts.small_font);
  if (!ImGui::IsItemActive()) tooltip(context, syntax);
}

}  // namespace

void draw_lesson_editor(Context& context, const OpenLesson& open) {
  EditLesson edit{open.lesson, open.step};
  // A field that is being typed in keeps its own copy of the text, which must not outlast the step.
  ImGui::PushID(open.visit);
  draw_lesson_row(context, open, edit);
  Rect area = remaining_area().cut_top(em(6.6F));
  const float bottom = area.max.y;
  LessonStep& step = edit.lesson.steps.at(edit.step);
  panel("fields", area.cut_left(std::round(std::max(area.width() / 2, em(26)))), {0, 0}, no_scrolling,
        [&] { draw_step_fields(context, step); });
  ImGui::PopID();
  panel("preview", area, {em(1), em(0.25F)}, 0, [&] {
    heading(context, step.title);
    draw_step_text(context, step);
  });
  ImGui::SetCursorScreenPos({area.min.x, bottom});
  ImGui::Dummy({0, 0});
  edit_question(context, step.question);
  // Esc would make a field take back all that has been typed into it.
  if (escape_pressed()) return;
  if (edit.lesson != open.lesson || edit.step != open.step) context.actions.emplace_back(std::move(edit));
}

}  // namespace ks::ui

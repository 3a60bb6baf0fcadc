#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "core/base/numbers.h"
#include "ui/panels/panels.h"
#include "ui/shell/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

void draw_notice(Context& context, const Rect& above) {
  if (!context.scene.notice || context.scene.notice->only_confirms) return;
  const Notice& notice = *context.scene.notice;
  ImGui::SetNextWindowPos({above.centre().x, above.min.y + em(2.8F)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::PushStyleColor(ImGuiCol_Border, notice.is_error ? colour::bad : colour::accent);
  ImGui::Begin("notice", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleColor();
  ImGui::AlignTextToFramePadding();
  paragraph_within(std::min(em(35), above.width() - em(9)), notice.text);
  ImGui::SameLine(0, em(1));
  if (notice.offers_cpu) {
    if (button(context, "Use the CPU", "Go on with the fastest CPU variant", true)) {
      for (const VariantChoice& each : context.scene.variants.choices) {
        if (!each.variant->backend.on_gpu) context.controls.variant = each.name;
      }
      context.actions.emplace_back(Request::dismiss_notice);
    }
    ImGui::SameLine();
  }
  if (button(context, "Dismiss", "Close this message (Esc)"))
    context.actions.emplace_back(Request::dismiss_notice);
  ImGui::End();
}

void draw_question(Context& context) {
  const std::optional<Question>& question = context.scene.question;
  Browser& browser = context.interaction.browser;
  if (!begin_dialog("question", question && !browser.is_open && !browser.requested) || !question) return;
  paragraph(question->text, colour::text);
  if (context.scene.notice && context.scene.notice->is_error)
    paragraph(context.scene.notice->text, colour::bad);
  ImGui::Dummy({0, em(0.3F)});
  const auto answer = [&](const char* label, std::string_view help, Answer which, bool by_key = false) {
    if (button(context, label, help, which == Answer::restore) || by_key) context.actions.emplace_back(which);
    ImGui::SameLine();
  };
  const bool escapes = escape_pressed();
  if (question->kind == Question::Kind::unsaved) {
    if (button(context, "Save", "Keep it in a workspace (Enter)", true) || enter_pressed())
      shortcut("Save workspace").run(context);
    ImGui::SameLine();
    answer("Don't save", "Go on, and lose it", Answer::discard);
    answer("Cancel", "Go back to it (Esc)", Answer::cancel, escapes);
  } else if (question->kind >= Question::Kind::changed_on_disk) {
    const bool of_kernel = question->kind == Question::Kind::kernel_changed_on_disk;
    if (button(context, "Save as…", "Keep both, under another name (Enter)", true) || enter_pressed())
      browser.requested = of_kernel ? BrowseFor(SaveKernelAs{context.controls.current().operation().title})
                                    : BrowseFor(SaveAs{});
    ImGui::SameLine();
    answer("Save over it", "Keep only the work in this window", Answer::discard);
    answer("Cancel", "Save nothing (Esc)", Answer::cancel, escapes);
  } else if (question->kind == Question::Kind::unsaved_lesson) {
    answer("Go on", "Lose them", Answer::discard);
    answer("Cancel", "Go back. Lessons > Save the lesson as keeps them in another folder. (Esc)",
           Answer::cancel, escapes);
  } else if (question->kind == Question::Kind::recovery) {
    answer("Restore", "Open it as it was (Enter)", Answer::restore, enter_pressed());
    answer("Discard", "Delete it", Answer::discard);
    answer("Later", "Ask again at the next start (Esc)", Answer::cancel, escapes);
  } else {
    if (button(context, "Find it…", "Choose the file (Enter)", true) || enter_pressed())
      browser.requested = FileKind::missing_input;
    ImGui::SameLine();
    answer("Cancel", "Leave the workspace closed (Esc)", Answer::cancel, escapes);
  }
  ImGui::EndPopup();
}

void draw_ruler_question(Context& context) {
  Interaction& interaction = context.interaction;
  const std::optional<OpenedFile>& file = context.scene.file;
  if (!begin_dialog("ruler", interaction.tool == Tool::ruler && interaction.clicks.size() == 2 && file &&
                                 !context.scene.question) ||
      !file)
    return;
  const Point along = interaction.clicks[1] - interaction.clicks[0];
  const double pixels = std::hypot(along.x, along.y * file->info.pixel_aspect);
  text(fmt::format("How long are these {:.1f} px, in mm?", pixels));
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(em(8));
  ImGui::InputText("##length", &interaction.ruler_length, ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive()) context.mark("length");
  std::string typed = interaction.ruler_length;
  std::ranges::replace(typed, ',', '.');
  const double scale = parse_real(typed).value_or(0) / pixels;
  const bool valid = scale >= 1e-6 && scale <= 1000;
  ImGui::SameLine();
  ImGui::BeginDisabled(!valid);
  const bool accepted =
      button(context, "Calibrate", "Measure in mm from now on (Enter)", true) || (valid && enter_pressed());
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (accepted) context.document.measuring.millimetres_per_pixel = scale;
  if (button(context, "Cancel", "Leave the scale as it is (Esc)") || escape_pressed() || accepted)
    interaction.take_up(Tool::none);
  ImGui::EndPopup();
}

}  // namespace ks::ui

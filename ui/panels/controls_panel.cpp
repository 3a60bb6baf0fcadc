#include <fmt/core.h>

#include "ui/learning/learning.h"
#include "ui/panels/panels.h"
#include "ui/shell/shortcuts.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void variant_choices(Context& context) {
  std::string& chosen = context.controls.variant;
  if (ImGui::Selectable("The fastest that can run", chosen.empty())) chosen.clear();
  ImGui::Separator();
  const std::vector<VariantChoice>& variants = context.scene.variants.choices;
  for (auto variant = variants.begin(); variant != variants.end(); ++variant) {
    ImGui::BeginDisabled(!variant->unavailable_reason.empty());
    if (ImGui::Selectable(variant->name.c_str(), variant->name == chosen)) chosen = variant->name;
    ImGui::EndDisabled();
    context.mark(variant->name);
    // Neighbouring variants that cannot run for the same reason share one message.
    if (!variant->unavailable_reason.empty() &&
        (variant + 1 == variants.end() || (variant + 1)->unavailable_reason != variant->unavailable_reason)) {
      const float width = em(context.controls.preferences.controls_width - 3);
      ImGui::PushFont(context.fonts.small_font);
      paragraph_within(width, fmt::format("Cannot run: {}.", variant->unavailable_reason), colour::bad);
      context.mark("why not");
      ImGui::PopFont();
    }
  }
  close_popup_on_escape();
}

void variant_picker(Context& context) {
  const Rect row = remaining_area().cut_top(ImGui::GetFrameHeight());
  context.mark("variant", row);
  ImGui::SetNextItemWidth(row.width());
  // The schedule shows a variant that cannot run here, and this box then names the same.
  const VariantMenu& variants = context.scene.variants;
  const bool is_offered =
      std::ranges::count(variants.choices, context.controls.variant, &VariantChoice::name) > 0;
  const std::string preview =
      is_offered ? context.controls.variant
                 : variants.active + (context.controls.shown().operation().kernel_file ? "" : " (fastest)");
  if (ImGui::BeginCombo("##variant", preview.c_str(), ImGuiComboFlags_HeightLarge)) {
    variant_choices(context);
    ImGui::EndCombo();
  } else {
    tooltip(context, "Every variant gives the same result, at its own speed");
  }
  if (is_offered && variants.active != context.controls.variant)
    small_paragraph(context, fmt::format("It cannot run here, so {} does.", variants.active));
}

void parameter_heading(Context& context) {
  const Parameters& parameters = context.controls.current();
  const Operation& operation = parameters.operation();
  ImGui::AlignTextToFramePadding();
  heading(context, operation.title);
  const bool changed = parameters != parameters.defaults();
  const bool may_sweep = !context.controls.tracking();
  if (changed || may_sweep)
    align_right(changed && may_sweep ? buttons_width({"Reset", "Sweep"})
                                     : buttons_width({changed ? "Reset" : "Sweep"}));
  if (changed && button(context, "Reset", "Back to the default parameters (R)"))
    shortcut("Reset the parameters").run(context);
  if (changed && may_sweep) ImGui::SameLine();
  if (may_sweep && button(context, "Sweep", "See one parameter at several values at once (S)",
                          !context.view.swept_field.empty()))
    shortcut("Sweep a parameter").run(context);
  small_paragraph(context, operation.summary);
}

}  // namespace

void draw_controls(Context& context) {
  if (context.document.chain.size() > 1) {
    draw_chain(context);
    ImGui::Separator();
  }
  parameter_heading(context);
  draw_parameter_widgets(context, context.controls.current());

  const std::optional<OpenedFile>& file = context.scene.file;
  const Operation& first = context.document.chain.front().parameters.operation();
  if (!first.needs_grey && first.learns_from == MarkSort::none && file && file->info.channels == 3) {
    checkbox(context, "Convert to grey first", context.document.convert_to_grey,
             "Work on one channel, not three");
  }
  if (context.document.chain.size() == 1) draw_chain(context);
  if (context.controls.current().operation().learns_from != MarkSort::none) draw_learning_controls(context);
  if (context.controls.tracking() && file && context.scene.is_clip())
    draw_tracking_controls(context, file->info);
  if (section(context, "Variant")) {
    variant_picker(context);
    const std::vector<std::string>& twins = context.scene.kernel_twins;
    const auto twin = std::ranges::find(twins, context.controls.shown().operation().name);
    if (twin != twins.end() &&
        button(context, "Edit a copy",
               "Open this operation as plain CUDA, to change and to step through. It needs no GPU.", false,
               share_of_row(1)))
      context.actions.emplace_back(CopyKernel{static_cast<std::size_t>(twin - twins.begin())});
  }
  draw_view_controls(context);
}

}  // namespace ks::ui

#include <fmt/core.h>

#include "ui/model/chain_edits.h"
#include "ui/panels/panels.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void add_button(Context& context) {
  if (button(context, "Add a stage…", "Chain operations, such as a blur before HOG, or noise before a blur",
             false, share_of_row(1)))
    ImGui::OpenPopup("add");
  if (!ImGui::BeginPopup("add")) return;
  for (const OperationRef& operation : context.scene.operations.all()) {
    const std::string& title = operation->title;
    if (ImGui::MenuItem(title.c_str(), nullptr, false, can_add_stage(context.controls, operation)))
      add_stage(context.controls, operation);
    context.mark("add " + title);
    tooltip(context, operation->summary);
  }
  close_popup_on_escape();
  ImGui::EndPopup();
}

void draw_eye(const Context& context, bool open) {
  const ImVec2 centre = last_item().centre();
  const ImU32 ink = ImGui::GetColorU32(open ? colour::text : colour::quiet_text);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  const ImVec2 corner = vec(em(0.5F), 0);
  for (const float lid : {-em(0.6F), em(0.6F)})
    canvas.AddBezierQuadratic(centre - corner, centre + vec(0, lid), centre + corner, ink,
                              pen(context) * 0.7F);
  if (open) canvas.AddCircleFilled(centre, em(0.2F), ink);
}

// Returns whether the chain has changed its order or its length.
bool stage_row(Context& context, std::size_t index) {
  Controls& controls = context.controls;
  Chain& chain = context.document.chain;
  Stage& stage = chain[index];
  const float button_width = em(1.4F);
  const float gap = em(0.15F);
  const auto small_button = [&](const char* label, const char* name, std::string_view help, bool enabled,
                                bool lit = false) {
    ImGui::SameLine(0, gap);
    ImGui::BeginDisabled(!enabled);
    const bool pressed = button(context, label, help, lit, button_width);
    context.mark(fmt::format("{} stage {}", name, index + 1));
    ImGui::EndDisabled();
    return pressed;
  };
  ImGui::BeginDisabled(stage.enabled && enabled_stages(chain).size() == 1);
  ImGui::Checkbox("##on", &stage.enabled);
  context.mark(fmt::format("switch stage {}", index + 1));
  tooltip(context, "Switch this stage on or off");
  ImGui::EndDisabled();
  ImGui::SameLine(0, gap);
  const std::string title = fmt::format("{} {}", index + 1, stage.parameters.operation().title);
  if (button(context, title.c_str(), describe({stage}) + ". Click to edit it.",
             index == controls.edited_stage, ImGui::GetContentRegionAvail().x - 4 * (button_width + gap)))
    controls.edited_stage = index;
  if (small_button("##view", "view", "Look at this stage's input and result", stage.enabled,
                   index == controls.shown_stage()))
    controls.viewed_stage = index;
  draw_eye(context, index == controls.shown_stage());

  const bool up = small_button("↑", "raise", "Run it earlier", index > 0);
  const bool down = small_button("↓", "lower", "Run it later", index + 1 < chain.size());
  const bool removed = small_button("×", "remove", "Remove it", true);
  if (up || down) swap_stages(controls, index, up ? index - 1 : index + 1);
  if (removed) remove_stage(controls, index);
  return up || down || removed;
}

}  // namespace

void draw_chain(Context& context) {
  const std::size_t stages = context.document.chain.size();
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
  bool changed = false;
  for (std::size_t i = 0; stages > 1 && i < stages && !changed; ++i) {
    ImGui::PushID(static_cast<int>(i));
    changed = stage_row(context, i);
    ImGui::PopID();
  }
  ImGui::PopStyleVar();
  add_button(context);
}

}  // namespace ks::ui

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/panels/panels.h"
#include "ui/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void section(const Context& context, std::string_view title) {
  ImGui::Dummy({0, em(0.1F)});
  ImGui::Separator();
  ImGui::Dummy({0, em(0.1F)});
  heading(context, title);
}

void small_paragraph(const Context& context, std::string_view words, ImU32 colour = colour::quiet_text) {
  ImGui::PushFont(context.fonts.small);
  paragraph(words, colour);
  ImGui::PopFont();
}

void variant_choices(Context& context) {
  std::string& chosen = context.controls.variant;
  if (ImGui::Selectable("The fastest that can run", chosen.empty())) chosen.clear();
  ImGui::Separator();
  const std::vector<VariantChoice>& variants = context.scene.variants;
  for (auto variant = variants.begin(); variant != variants.end(); ++variant) {
    ImGui::BeginDisabled(!variant->why_not.empty());
    if (ImGui::Selectable(variant->name.c_str(), variant->name == chosen)) chosen = variant->name;
    ImGui::EndDisabled();
    context.mark(variant->name);
    // Variants with the same reason share it.
    if (!variant->why_not.empty() &&
        (variant + 1 == variants.end() || (variant + 1)->why_not != variant->why_not)) {
      ImGui::PushTextWrapPos(em(context.view.controls_width - 2.5F));
      ImGui::PushFont(context.fonts.small);
      text(fmt::format("Cannot run: {}.", variant->why_not), colour::bad);
      context.mark("why not");
      ImGui::PopFont();
      ImGui::PopTextWrapPos();
    }
  }
  if (key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
}

void variant_picker(Context& context) {
  section(context, "Variant");
  const Rect row = remaining_area().cut_top(ImGui::GetFrameHeight());
  context.mark("variant", row);
  ImGui::SetNextItemWidth(row.width());
  const bool automatic = context.scene.active_variant != context.controls.variant;
  const std::string preview = context.scene.active_variant + (automatic ? " (fastest)" : "");
  if (ImGui::BeginCombo("##variant", preview.c_str(), ImGuiComboFlags_HeightLarge)) {
    variant_choices(context);
    ImGui::EndCombo();
  } else {
    tooltip(context, "Every variant gives the same result, at its own speed");
  }
}

void glyph_options(Context& context) {
  section(context, "Glyphs");
  checkbox(context, "Over the picture", context.view.glyphs_over_picture,
           "Draw the glyphs over the input, not on black");
  checkbox(context, "After normalising", context.controls.glyphs_from_blocks,
           "Draw the descriptor's normalised blocks, where faint edges count as much as strong ones. "
           "Otherwise the "
           "glyphs are the cells' own histograms, which Block and Norm do not change.");
  text("Brightness");
  ImGui::SameLine();
  constexpr float doublings = 6;
  float share = std::log2(context.view.glyph_gain) / doublings + 1.0F / 3;
  if (track_slider("gain", share, ImGui::GetContentRegionAvail().x))
    context.view.glyph_gain = std::exp2((share - 1.0F / 3) * doublings);
  tooltip(context, fmt::format("Draws the glyphs {:.2g} times as bright. The descriptor stays the same.",
                               context.view.glyph_gain));
}

void start_points(Context& context, const OpenedFile& file) {
  section(context, "Start points");
  const TrackingState& tracking = context.scene.tracking;
  const float half = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
  if (tracking.rings) {
    small_paragraph(context,
                    "Drag a ring's line to resize it, its square to move it, or the cross to move both.");
    if (button(context, "Track rings", "Follow the rings from where they are", tracking.tracks.start.empty(),
               half)) {
      context.actions.emplace_back(PlaceRings{*tracking.rings, true});
    }
  } else {
    small_paragraph(context,
                    fmt::format("{} points, from a file.", all_points(tracking.tracks.start).size()));
    if (button(context, "Use rings", "Place two rings by hand instead", false, half)) {
      context.actions.emplace_back(PlaceRings{centred_rings(file.info.size), false});
    }
  }
  ImGui::SameLine();
  if (button(context, "Open file…",
             "A CSV with the columns contour, x and y, or Rodinia's input.txt (Ctrl+P)", false, half)) {
    shortcut("Open start points…").run(context);
  }
}

}  // namespace

void draw_controls(Context& context) {
  Parameters& parameters = context.controls.current();
  const Operation& operation = parameters.operation();
  ImGui::AlignTextToFramePadding();
  heading(context, operation.title);
  if (parameters != Parameters(operation)) {
    align_right(buttons_width({"Reset"}));
    if (button(context, "Reset", "Back to the default parameters")) parameters = Parameters(operation);
  }
  small_paragraph(context, operation.summary);
  ImGui::Dummy({0, em(0.1F)});
  draw_parameter_widgets(context, parameters);

  const std::optional<OpenedFile>& file = context.scene.file;
  if (!operation.needs_grey && file && file->info.channels == 3) {
    ImGui::Dummy({0, em(0.1F)});
    checkbox(context, "Convert to grey first", context.controls.convert_to_grey,
             "Work on one channel, not three");
  }
  variant_picker(context);
  if (std::holds_alternative<GlyphField>(operation.presentation(Parameters(operation))))
    glyph_options(context);
  if (operation.tracks_points && file && context.scene.is_clip()) start_points(context, *file);
}

}  // namespace ks::ui

// The controls for how a result is drawn, and what it is compared with.
#include <fmt/core.h>

#include "ui/panels/panels.h"
#include "ui/results/result_view.h"
#include "ui/shell/shortcuts.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void compare_options(Context& context) {
  ViewSettings& view = context.view;
  Reference& reference = context.document.reference;
  chooser(context, "Layout", view.layout, layout_names,
          "wipe (W) lays one over the other, and difference (X) subtracts them");
  if (view.layout == Layout::difference)
    doubling_slider(context, "Amplify", view.difference_gain, 1, 8,
                    "Multiplies the difference, so that one level shows");
  const float width = share_of_row(3);
  if (button(context, "Input", "Compare with the input", reference == Reference{}, width)) reference = {};
  ImGui::SameLine();
  if (button(context, "Pinned", "Keep these parameters as the reference, and then change them (B)",
             !reference.chain.empty(), width))
    shortcut("Pin as the reference").run(context);
  ImGui::SameLine();
  if (button(context, "A file…", "Another program's result, as .png or .npy", !reference.file.empty(), width))
    context.interaction.browser.requested = FileKind::reference;
}

void level_rows(Context& context, const SourceInfo& info) {
  std::optional<Levels>& chosen = context.document.reading.levels;
  Levels window = chosen.value_or(info.window);
  const double span = std::max(info.deep ? info.range.high - info.range.low : 255, 1e-30);
  const std::string format = span >= 255 ? "%.0f" : "%.4g";
  const auto speed = static_cast<float>(span / 400);
  const double least = std::min(window.low, info.range.low) - span;
  const double most = std::max(window.high, info.range.high) + span;
  bool changed = number_row(context, info.inverted ? "White" : "Black", window.low,
                            {least, most, speed, format}, "The file's value at the low end of the window");
  changed |= number_row(context, info.inverted ? "Black" : "White", window.high, {least, most, speed, format},
                        "The file's value at the high end of the window");
  if (changed && window.low < window.high) chosen = window;
  if (info.deep)
    small_paragraph(context, fmt::format("{} values run from {:g} to {:g}.",
                                         info.range_is_partial ? "The first frame's" : "Its", info.range.low,
                                         info.range.high));
}

// Returns whether the user has chosen another. The numbers are those of --series and --channel.
bool numbered_chooser(const Context& context, const char* label, const std::vector<std::string>& names,
                      int& chosen, std::string_view help) {
  if (names.size() < 2 || chosen >= std::ssize(names)) return false;
  std::vector<std::string> titles;
  titles.reserve(names.size());
  for (const std::string& name : names)
    titles.push_back(fmt::format("{}{}{}", titles.size(), name.empty() ? "" : ": ", shortened(name, em(30))));
  return chooser(context, label, label, chosen, std::vector<std::string_view>(titles.begin(), titles.end()),
                 fmt::format("{}{}{}", names[chosen], names[chosen].empty() ? "" : "\n", help));
}

void selection_rows(Context& context, const SourceInfo& info) {
  SourceOptions& reading = context.document.reading;
  int series = reading.selection.series.value_or(0);
  if (numbered_chooser(context, "Series", info.series_names, series,
                       "Each series opens as a clip of its own"))
    context.actions.emplace_back(OpenSeries{series});
  int channel = reading.selection.channel.value_or(0);
  if (numbered_chooser(context, "Channel", info.channel_names, channel,
                       "The points and the chain stay as they are")) {
    reading.selection.channel = channel;
    reading.levels.reset();
  }
}

void input_options(Context& context, const SourceInfo& info) {
  level_rows(context, info);
  const float width = share_of_row(2);
  if (button(context, "Crop…",
             "Drag over the part to keep. Exports then leave the rest out, such as text that is burnt into "
             "an echo.",
             context.interaction.tool == Tool::crop, width))
    context.interaction.take_up(Tool::crop);
  ImGui::SameLine();
  ImGui::BeginDisabled(!context.document.reading.levels && !context.document.reading.crop);
  if (button(context, "As it is", "The whole picture, with the file's own levels", false, width)) {
    context.document.set_crop(std::nullopt);
    context.document.reading.levels.reset();
  }
  ImGui::EndDisabled();
}

}  // namespace

void draw_view_controls(Context& context) {
  const Operation& operation = context.controls.shown().operation();
  view_of(context.controls.shown().defaults().result_kind())->draw_options(context);
  if (!operation.tracks_points && section(context, "Compare", false)) compare_options(context);
  const std::optional<OpenedFile>& file = context.scene.file;
  if (file && std::max(file->info.series_names.size(), file->info.channel_names.size()) > 1 &&
      section(context, "Series and channel"))
    selection_rows(context, file->info);
  // A deep file's window is worth seeing at once, so that section has a state of its own.
  if (file && !context.scene.camera &&
      section(context, file->info.deep ? "Levels and crop" : "Crop and levels", file->info.deep))
    input_options(context, file->info);
  if (!section(context, "Display", false)) return;
  chooser(context, "Colours", context.view.colour_map, colour_map_names,
          "For grey pictures (M). bands repeats every 16 levels, which shows steps of one.");
  if (!operation.tracks_points)
    checkbox(context, "Grid", context.view.grid, "Of HOG's cells, of CLAHE's tiles, or else of pixels (G)");
}

}  // namespace ks::ui

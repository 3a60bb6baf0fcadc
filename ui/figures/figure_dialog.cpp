#include <fmt/core.h>

#include "ui/figures/figures.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

void choose_subject(const Context& context, FigureOf& chosen) {
  // In the order of FigureOf.
  constexpr std::array<std::pair<const char*, const char*>, figure_names.size()> subjects{
      {{"The pictures", "As they are zoomed and marked, with a scale bar and a legend"},
       {"The inspector", "All of it, also what is scrolled out of view"},
       {"The plot", "The one whose tab is open; under Timing, the result's own"},
       {"The sweep", "A picture for each value"},
       {"The warp", "At the step that is shown"},
       {"The timings", "The graph of the runs, or the timeline that is open"}}};
  const float width = share_of_row(3);
  for (std::size_t i = 0; i < subjects.size(); ++i) {
    const auto of = static_cast<FigureOf>(i);
    const std::string reason = why_no_figure(context.scene, of);
    if (of == chosen && !reason.empty())
      chosen = context.view.swept_field.empty() ? FigureOf::pictures : FigureOf::sweep;
    if (i % 3 > 0) ImGui::SameLine();
    ImGui::BeginDisabled(!reason.empty());
    if (button(context, subjects[i].first,
               reason.empty() ? subjects[i].second : fmt::format("Not now: {}", reason), of == chosen, width))
      chosen = of;
    ImGui::EndDisabled();
  }
}

}  // namespace

void draw_figure_dialog(Context& context) {
  FigureDialog& dialog = context.interaction.figure;
  if (!begin_dialog("figure", dialog.requested)) return;
  FigureOptions& options = dialog.options;
  heading(context, "A figure for a slide or a paper");
  choose_subject(context, options.of);
  double width = options.width;
  if (number_row(context, "Width", width,
                 {FigureOptions::least_width, FigureOptions::greatest_width, 4, "%.0f px"},
                 "The figure is drawn at this size. The height follows"))
    options.width = static_cast<int>(std::lround(width));
  checkbox(context, "On white", options.light, "Otherwise it is dark, as the window can be");
  ImGui::Dummy({0, em(0.3F)});
  const bool is_typing = ImGui::GetIO().WantTextInput;
  const bool saves = button(context, "Save…", "As PNG, or as SVG with real text and lines (Enter)", true) ||
                     (!is_typing && enter_pressed());
  ImGui::SameLine();
  const bool copies = button(context, "Copy", "To the clipboard, as a picture");
  ImGui::SameLine();
  const bool cancels =
      button(context, "Cancel", "Close this dialog (Esc)") || (!is_typing && escape_pressed());
  if (saves) context.interaction.browser.requested = SaveFigureAs{};
  if (copies) dialog.to_draw = FigureRequest{{options.of, options.width, options.light}};
  if (saves || copies || cancels) {
    dialog.requested = false;
    ImGui::CloseCurrentPopup();
  }
  ImGui::EndPopup();
}

}  // namespace ks::ui

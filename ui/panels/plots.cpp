// The plots under the pictures, and their tabs.
#include "ui/learning/learning.h"
#include "ui/panels/panels.h"
#include "ui/results/result_view.h"
#include "ui/tracking/tracking.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

struct Tab {
  const char* title;
  const char* help;
  void (*draw)(Context&);
  bool (*is_offered)(const Controls&) = [](const Controls& /*controls*/) { return true; };
};

bool tracks(const Controls& controls) {
  return controls.tracking();
}

// In the order of PlotTab.
constexpr std::array<Tab, 7> tabs{{
    {"Timing", "The time of each run, as you work", draw_timing},
    {"Compare variants", "Time all variants of this operation against each other", draw_comparison},
    {"Wall motion", "Area, strain and thickness over time", draw_wall_motion, tracks},
    {"Distance", "How far these tracks are from another tracker's", draw_distance, tracks},
    {"M-mode", "The picture along one line over time, with the tracked walls on it", draw_m_mode, tracks},
    {"Precision", "Precision against recall, on known boxes", draw_precision,
     [](const Controls& controls) { return controls.shown().operation().learns_from == MarkSort::boxes; }},
    {"Classify", "How well this descriptor tells the classes of a labelled folder apart", draw_classification,
     [](const Controls& controls) { return controls.shown().gives_descriptor(); }},
}};

bool is_offered(const Context& context, std::size_t tab) {
  return tabs.at(tab).is_offered(context.controls);
}

// `open` is the index of the open tab, or tabs.size() while the result's own tab is open.
void draw_tabs(Context& context, std::size_t open, bool result_has_tab) {
  const auto choose = [&](std::size_t index, bool result) {
    context.view.plot_tab = static_cast<PlotTab>(index);
    context.interaction.plot_choice = {context.view.side_panel, result};
  };
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    if (!is_offered(context, i)) continue;
    if (i > 0) ImGui::SameLine();
    if (tab(context, tabs[i].title, i == open, tabs[i].help)) choose(i, false);
  }
  if (!result_has_tab) return;
  ImGui::SameLine();
  if (tab(context, "Result", open == tabs.size(), "This result's own plot")) choose(0, true);
}

}  // namespace

void draw_plots(Context& context) {
  Rect area = remaining_area();
  const auto wanted = static_cast<std::size_t>(context.view.plot_tab);
  std::size_t open = is_offered(context, wanted) ? wanted : 0;
  // The result's own plot stands beside the times if there is room.
  const bool inspecting = context.view.side_panel == SidePanel::inspector && !context.controls.tracking();
  const std::unique_ptr<ResultView> result = shown_view(context);
  const auto draw_details = [&] {
    if (result) result->draw_plot(context);
  };
  const bool result_has_tab = area.width() < em(44) || (result && result->plot_needs_whole_width(context));
  if (open == 0 && result_has_tab) {
    const std::optional<PlotChoice>& chosen = context.interaction.plot_choice;
    const bool is_about_result = inspecting || (context.scene.lesson && context.controls.shown().model());
    if (chosen && chosen->beside == context.view.side_panel ? chosen->result : is_about_result)
      open = tabs.size();
  } else if (open == 0) {
    const Rect details = area.cut_right(std::round(area.width() * 0.36F));
    area.cut_right(em(1.2F));
    panel("details", details, {0, 0}, no_scrolling, draw_details);
  }
  panel("tabs", area, {0, 0}, no_scrolling, [&] {
    draw_tabs(context, open, result_has_tab);
    open < tabs.size() ? tabs[open].draw(context) : draw_details();
  });
}

}  // namespace ks::ui

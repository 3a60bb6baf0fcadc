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

Tab tab_at(std::size_t index) {
  return index < tabs.size() ? tabs[index] : Tab{"Result", "This result's own plot", nullptr};
}

// `open` is the index of the open tab, tabs.size() while the result's own tab is open, and more while they
// are folded.
void draw_tabs(Context& context, std::size_t open, bool result_has_tab) {
  const auto choose = [&](std::size_t index) {
    const bool result = index == tabs.size();
    open_plot(context, static_cast<PlotTab>(result ? 0 : index));
    context.interaction.plot_choice = {context.view.side_panel, result};
  };
  const bool folded = open > tabs.size();
  if (ImGui::InvisibleButton("fold", {em(1), ImGui::GetFrameHeight()})) {
    context.interaction.folded_tab = context.view.plot_tab;
    if (folded) open_plot(context, context.view.plot_tab);
  }
  context.mark("fold");
  tooltip(context, folded ? "Unfold the plots" : "Fold the plots away");
  draw_chevron(last_item().centre(), folded, ImGui::IsItemHovered() ? colour::text : colour::quiet_text);
  std::vector<std::size_t> offered;
  for (const auto& [each, title] : offered_plots(context)) offered.push_back(static_cast<std::size_t>(each));
  if (result_has_tab) offered.push_back(tabs.size());
  std::vector<std::string_view> titles;
  float width = em(1);
  for (const std::size_t i : offered) width += width_of(titles.emplace_back(tab_at(i).title)) + em(1.2F);
  if (width > ImGui::GetContentRegionAvail().x) {
    ImGui::SameLine();
    auto chosen = static_cast<int>(std::ranges::find(offered, folded ? 0 : open) - offered.begin());
    if (chooser(context, "plot tab", "Plot", chosen, titles, "What is plotted")) choose(offered[chosen]);
    return;
  }
  for (const std::size_t i : offered) {
    ImGui::SameLine();
    if (tab(context, tab_at(i).title, i == open, tab_at(i).help)) choose(i);
  }
}

std::size_t wanted_tab(const Context& context) {
  const auto wanted = static_cast<std::size_t>(context.view.plot_tab);
  return is_offered(context, wanted) ? wanted : 0;
}

}  // namespace

std::vector<std::pair<PlotTab, const char*>> offered_plots(const Context& context) {
  std::vector<std::pair<PlotTab, const char*>> offered;
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    if (is_offered(context, i)) offered.emplace_back(static_cast<PlotTab>(i), tabs[i].title);
  }
  return offered;
}

void open_plot(Context& context, PlotTab tab) {
  context.view.plot_tab = tab;
  context.shows_plots() = context.interaction.unfolds_plots = true;
  context.interaction.folded_tab.reset();
}

void draw_one_plot(Context& context, bool timings) {
  const std::size_t open = timings ? 0 : wanted_tab(context);
  if (const auto result = shown_view(context); result && open == 0 && !timings)
    return result->draw_plot(context);
  plot_title(context, open == static_cast<std::size_t>(PlotTab::variants) ? "Variants" : tabs[open].title);
  tabs[open].draw(context);
}

void draw_plots(Context& context, bool folded) {
  Rect area = remaining_area();
  if (folded) {
    draw_tabs(context, tabs.size() + 1, true);
    area.min.x = last_item().max.x + em(1);
    draw_timing_strip(context, area);
    return;
  }
  std::size_t open = wanted_tab(context);
  // The result's own plot stands beside the times if there is room.
  const bool inspecting = context.view.side_panel == SidePanel::inspector && !context.controls.tracking();
  const std::unique_ptr<ResultView> result = shown_view(context);
  const auto draw_details = [&] {
    const Rect plot = remaining_area();
    if (result) result->draw_plot(context);
    context.mark("plot", plot);
  };
  const bool result_has_tab = area.width() < em(44) || (result && result->plot_needs_whole_width(context));
  if (open == 0 && result_has_tab) {
    const std::optional<PlotChoice>& chosen = context.interaction.plot_choice;
    const bool is_about_result = inspecting || context.interaction.lesson.pointer.control == "plot" ||
                                 (context.scene.lesson && context.controls.shown().model());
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

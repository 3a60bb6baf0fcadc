#include "ui/model/figure_options.h"

#include "ui/model/chain_edits.h"
#include "ui/model/scene.h"

namespace ks::ui {
namespace {

bool has_own_plot(const Scene& scene, const Shown& shown) {
  const bool learns = shown.parameters.operation().learns_from != MarkSort::none;
  return scene.controls.tracking() ||
         (learns ? shown.parameters.model() != nullptr : shown.kind->has_table());
}

std::string why_no_plot(const Scene& scene, const Shown& shown) {
  const PlotTab tab = scene.controls.view.plot_tab;
  if (tab == PlotTab::timing && !has_own_plot(scene, shown)) return "this result has no plot of its own";
  const bool is_empty = (tab == PlotTab::variants && !scene.comparison.report) ||
                        (tab == PlotTab::distance && scene.tracking.distances.empty()) ||
                        (tab == PlotTab::precision && !scene.evaluation.curve) ||
                        (tab == PlotTab::classify && !scene.evaluation.validation);
  return is_empty ? "the chosen plot is empty" : "";
}

std::string why_no_inspector(const Scene& scene, const Shown& shown) {
  const Operation& operation = shown.parameters.operation();
  if (operation.kernel_file) return "a kernel has a warp view in place of the inspector";
  if (scene.controls.view.side_panel != SidePanel::inspector) return "the inspector is not open";
  if (operation.tracks_points) return scene.review.match ? "" : "no point's match is shown";
  return operation.explain || shown.parameters.model() ? "" : "this operation has no arithmetic to show";
}

}  // namespace

std::string why_no_figure(const Scene& scene, FigureOf of) {
  if (scene.controls.shows_start_page) return "the start page is shown; begin with one of its pictures";
  if (!scene.shown || scene.controls.view.viewport.picture == Size{}) return "there is no result yet";
  if (!scene.shown->problem.empty()) return scene.shown->problem;
  const bool sweeps = !scene.controls.view.swept_field.empty();
  switch (of) {
    case FigureOf::pictures:
      return sweeps ? "a sweep is shown in place of the pictures" : "";
    case FigureOf::inspector:
      return why_no_inspector(scene, *scene.shown);
    case FigureOf::plot:
      return why_no_plot(scene, *scene.shown);
    case FigureOf::sweep:
      if (scene.sweep.running) return "the sweep is still running";
      return sweeps && !scene.sweep.cells.empty() ? "" : "no parameter is swept";
    case FigureOf::warp:
      return scene.controls.follows_warp() && scene.kernel.trace ? "" : "no warp of a kernel is followed";
    case FigureOf::timing:
      return scene.runs.empty() ? "no run has been timed" : "";
  }
  return "";
}

void show_for_figure(Controls& controls, FigureOf of, Size picture) {
  ViewSettings& view = controls.view;
  if (of == FigureOf::pictures) view.swept_field.clear();
  if (of == FigureOf::sweep && view.swept_field.empty()) view.swept_field = first_field_to_sweep(controls);
  if (of == FigureOf::inspector) view.side_panel = SidePanel::inspector;
  if (of == FigureOf::inspector && controls.tracking() && !view.selected_point) {
    view.selected_point = PointId{};
    controls.frame += controls.frame == 0 ? 1 : 0;  // the first frame has no match
  }
  if (of == FigureOf::warp && !view.pinned_pixel)
    view.pinned_pixel = Point{std::floor(picture.width / 2.0), std::floor(picture.height / 2.0)};
}

}  // namespace ks::ui

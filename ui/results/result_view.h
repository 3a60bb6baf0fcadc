#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ui/inspector/picture_canvas.h"
#include "ui/pictures/pane.h"
#include "ui/shell/context.h"

namespace ks::ui {

// The title over a picture, and the remark after it.
struct Caption {
  std::string title;
  std::string detail;
  ImU32 colour = colour::quiet_text;
};

// How the window shows one kind of result. Every kind must implement the first three functions.
class ResultView {
 public:
  virtual ~ResultView() = default;

  // Draws a layer, whose values `surface` holds.
  virtual void draw_values(const Context& context, const Pane& pane, const Surface& surface,
                           const Layer& layer) const = 0;
  // Draws the result's own plot in the current ImGui window.
  virtual void draw_plot(Context& context) const = 0;
  // The shown result's value at a pixel, for the status bar; empty if there is none.
  virtual std::string describe_pixel(const Context& context, int x, int y) const = 0;

  // Draws this kind's section of the controls.
  virtual void draw_options(Context& /*context*/) const {}
  // Changes the view so that the effect of a parameter shows, which the user has just changed.
  virtual void reveal(Context& /*context*/, const Field& /*field*/) const {}
  // Says what the pictures' colours and marks mean, as the next items.
  virtual void draw_legend(const Context& /*context*/) const {}
  // Draws this kind's marks on each picture while the inspector is open.
  virtual void draw_marks(const Context& /*context*/, const PictureCanvas& /*canvas*/) const {}
  // A kind whose operation explains nothing may fill the inspector itself, and then returns true.
  virtual bool draw_inspector(Context& /*context*/, Point /*pixel*/) const { return false; }
  // The side, in px, of the square that one value stands for.
  virtual int value_side() const { return 1; }
  virtual bool plot_needs_whole_width(const Context& /*context*/) const { return false; }
  // What the user should know before comparing the pictures of a sweep.
  virtual std::string sweep_remark(const Context& /*context*/) const {
    return "Click a picture to take its value";
  }

  // A kind that is edited on the pictures draws both panes itself, side by side, and may name them.
  virtual bool has_own_panes() const { return false; }
  virtual void draw_panes(Context& /*context*/, const Shown& /*shown*/, const Pane& /*left*/,
                          const Pane& /*right*/) const {}
  virtual std::optional<Caption> left_caption(const Context& /*context*/, const Shown& /*shown*/) const {
    return std::nullopt;
  }
  virtual std::optional<Caption> right_caption(const Context& /*context*/) const { return std::nullopt; }
};

// There is an overload for each kind. `view_of` does not compile while one is missing.
std::unique_ptr<ResultView> make_view(const PlainPixels& kind);
std::unique_ptr<ResultView> make_view(const FilteredPixels& kind);
std::unique_ptr<ResultView> make_view(const RemappedPixels& kind);
std::unique_ptr<ResultView> make_view(const LabelMap& kind);
std::unique_ptr<ResultView> make_view(const GlyphField& kind);
std::unique_ptr<ResultView> make_view(const PointTracks& kind);
std::unique_ptr<ResultView> make_view(const Detections& kind);
std::unique_ptr<ResultView> make_view(const ClassMap& kind);

inline std::unique_ptr<ResultView> view_of(const ResultKind& kind) {
  return kind.visit([](const auto& concrete) { return make_view(concrete); });
}

// The view of the shown result; null if no result is shown.
inline std::unique_ptr<ResultView> shown_view(const Context& context) {
  const std::optional<Shown>& shown = context.scene.shown;
  return shown && shown->problem.empty() ? view_of(shown->kind) : nullptr;
}

}  // namespace ks::ui

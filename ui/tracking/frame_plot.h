#pragma once

#include "ui/widgets/plot.h"

namespace ks::ui {

// A plot over the clip's frames, which shares the playhead. It is ImGui's last item while it exists.
class FramePlot : public Plot {
 public:
  // A curve's value in a frame; NaN where there is none.
  using ValueAt = std::function<double(int frame)>;

  FramePlot(Context& context, const char* name, const Rect& area, Axis values);

  // The axis that holds all of these curves, and at least that span.
  static Axis axis_for(const Context& context, std::string title, std::span<const ValueAt> curves,
                       double least_span, bool from_zero = false);

  // Draws a curve. The line starts afresh at each of `breaks`, which ascend.
  void draw(const ValueAt& value_at, ImU32 colour, float pens = 1, std::span<const int> breaks = {}) const;
  int frame_at_mouse() const;
  // Draws the playhead, which follows the mouse while the plot is pressed.
  void finish(bool may_scrub = true) const;

 private:
  Context& context_;
};

}  // namespace ks::ui

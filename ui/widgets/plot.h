#pragma once

#include <functional>
#include <span>
#include <string>

#include "ui/shell/context.h"

namespace ks::ui {

struct Axis {
  std::string title;  // with its unit
  double min = 0;
  double max = 1;
  bool logarithmic = false;
  double least_step = 0;                                // between ticks: 1 for whole numbers
  std::vector<std::pair<double, std::string>> ticks{};  // if empty, round numbers
  std::function<std::string(double)> format{};
  bool is_labelled = true;  // only the upright axis can do without
};

// Two labelled axes. Whatever is drawn while the plot exists is clipped to the area between them.
class Plot {
 public:
  Plot(const Context& context, Rect area, Axis x, Axis y);
  Plot(const Plot&) = delete;
  Plot& operator=(const Plot&) = delete;
  ~Plot();

  const Rect& area() const { return area_; }
  ImVec2 at(double x, double y) const;
  // The x under the mouse, if that is over the plot.
  std::optional<double> hovered_x() const;

  // Draws a bar one unit wide, centred on x.
  void bar(double x, double from, double to, ImU32 colour) const;
  // Marks the bar at x as one that goes on above the plot.
  void cut_mark(double x) const;
  void upright_line(double x, ImU32 colour) const;
  static void curve(std::span<const ImVec2> points, ImU32 colour);
  static void dashes(ImVec2 from, ImVec2 to, ImU32 colour);

 private:
  Rect area_;
  Axis x_;
  Axis y_;
};

Axis level_axis(std::string title);
// The top of an axis for these counts. It cuts off a level, such as the black around an echo, that would
// flatten all the others.
double histogram_top(std::array<std::uint32_t, 256> counts);

// A patch of colour and its meaning, as the next item.
void legend_entry(ImU32 colour, std::string_view meaning);

// The same, after the last entry if it fits in that line.
void next_legend_entry(ImU32 colour, std::string_view meaning);

// A scale of colours, and what its two ends stand for.
struct ColourKey {
  std::string low;
  std::string high;
  std::function<Rgb(double share)> colour_at;

  float width() const;
  // Draws it in the current font, as high as a line of that.
  void draw(ImVec2 corner) const;
  void draw_as_item() const;
};

}  // namespace ks::ui

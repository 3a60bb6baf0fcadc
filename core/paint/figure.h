#pragma once

#include <string>
#include <variant>
#include <vector>

#include "core/op/schedule.h"
#include "core/paint/colours.h"
#include "core/tracking/tracks.h"

namespace ks {

// A part of the window, drawn for a slide or a paper: either as one picture, or as shapes.
struct Figure {
  struct Polygon {
    std::vector<Point> corners;
  };
  struct Polyline {
    std::vector<Point> points;
    double width = 1;
  };
  struct Text {
    Point start;  // on the baseline
    std::string words;
    double size = 12;
    bool bold = false;
    bool code = false;
  };
  struct Picture {
    Footprint area;
    Buffer pixels;
  };
  struct Shape {
    std::variant<Polygon, Polyline, Text, Picture> form;
    Rgb colour{};
    double opacity = 1;
    std::optional<Footprint> clip{};  // if a part of the shape is cut off
  };

  Size size{};       // px
  double scale = 1;  // px for each unit of the shapes
  Rgb background{};
  Buffer picture{};
  std::vector<Shape> shapes{};  // back to front
};

}  // namespace ks

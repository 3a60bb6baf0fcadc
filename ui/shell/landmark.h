#pragma once

#include <map>
#include <string>

namespace ks::ui {

// Where a control was drawn, in the window's pixels, so that a test or a lesson can point at it.
struct Landmark {
  float left;
  float top;
  float right;
  float bottom;
};

using Landmarks = std::map<std::string, Landmark>;

}  // namespace ks::ui

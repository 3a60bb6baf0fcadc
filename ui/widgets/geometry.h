#pragma once

#include <imgui.h>

#include <cmath>

namespace ks::ui {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
  return {a.x + b.x, a.y + b.y};
}
inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
  return {a.x - b.x, a.y - b.y};
}
inline ImVec2 operator*(ImVec2 a, float factor) {
  return {a.x * factor, a.y * factor};
}
inline float length(ImVec2 a) {
  return std::hypot(a.x, a.y);
}
inline ImVec2 rounded(ImVec2 a) {
  return {std::round(a.x), std::round(a.y)};
}

template <class X, class Y>
ImVec2 vec(X x, Y y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

struct Rect {
  ImVec2 min;
  ImVec2 max;

  float width() const { return max.x - min.x; }
  float height() const { return max.y - min.y; }
  ImVec2 size() const { return max - min; }
  ImVec2 centre() const { return (min + max) * 0.5F; }
  bool contains(ImVec2 point) const {
    return point.x >= min.x && point.x < max.x && point.y >= min.y && point.y < max.y;
  }

  Rect inset(float margin) const { return {min + vec(margin, margin), max - vec(margin, margin)}; }

  // Each `cut_` function takes a strip off one side, and returns the strip.
  Rect cut_left(float width) { return {{(min.x += width) - width, min.y}, {min.x, max.y}}; }
  Rect cut_right(float width) { return {{max.x -= width, min.y}, {max.x + width, max.y}}; }
  Rect cut_top(float height) { return {{min.x, (min.y += height) - height}, {max.x, min.y}}; }
  Rect cut_bottom(float height) { return {{min.x, max.y -= height}, {max.x, max.y + height}}; }
};

inline Rect last_item() {
  return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

// What is left of the current ImGui window, from the cursor on.
inline Rect remaining_area() {
  const ImVec2 cursor = ImGui::GetCursorScreenPos();
  return {cursor, cursor + ImGui::GetContentRegionAvail()};
}

}  // namespace ks::ui

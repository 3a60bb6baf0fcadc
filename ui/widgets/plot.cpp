#include "ui/widgets/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

float share_of(const Axis& axis, double value) {
  if (!axis.logarithmic) return static_cast<float>((value - axis.min) / (axis.max - axis.min));
  return static_cast<float>(std::log(std::max(value, axis.min * 1e-3) / axis.min) /
                            std::log(axis.max / axis.min));
}

// `largest` is the end of the axis, so that "5k" stands beside "10k".
std::string short_number(double value, double largest) {
  if (value >= 1e6) return fmt::format("{:g}M", value / 1e6);
  return value >= 1e3 && largest >= 1e4 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}", value);
}

// Gives an axis about `most` ticks at most: at powers of ten, or at multiples of 1, 2 or 5 times such a
// power.
void add_round_ticks(Axis& axis, double most) {
  if (!axis.ticks.empty()) return;
  most = std::max(most, 2.0);
  const auto add = [&](double value) {
    axis.ticks.emplace_back(value, axis.format ? axis.format(value) : short_number(value, axis.max));
  };
  if (axis.logarithmic) {
    const int step = static_cast<int>(std::ceil(std::log10(axis.max / axis.min) / most));
    for (int power = static_cast<int>(std::ceil(std::log10(axis.min) - 1e-9));
         std::pow(10, power) <= axis.max * 1.001; power += step) {
      add(std::pow(10, power));
    }
    return;
  }
  const double rough = std::max((axis.max - axis.min) / most, axis.least_step);
  double step = std::pow(10, std::floor(std::log10(rough)));
  for (const double factor : {2.0, 2.5, 2.0}) {
    if (step < rough) step *= factor;
  }
  for (auto i = std::llround(std::ceil(axis.min / step));
       static_cast<double>(i) * step <= axis.max + step * 1e-6; ++i) {
    add(static_cast<double>(i) * step);
  }
}

}  // namespace

Plot::Plot(const Context& context, Rect area, Axis x, Axis y)
    : area_(area), x_(std::move(x)), y_(std::move(y)) {
  ImGui::PushFont(context.fonts.small_font);
  const float line = ImGui::GetFontSize();
  text_at(area_.cut_top(y_.title.empty() ? em(0.2F) : line + em(0.5F)).min, {0, 0}, y_.title,
          colour::quiet_text);
  const Rect below =
      area_.cut_bottom(line + (x_.title.empty() ? 0 : ImGui::CalcTextSize(x_.title.c_str()).y) + em(0.2F));
  area_.cut_right(em(0.7F));
  add_round_ticks(y_, area_.height() / em(1.5F));
  if (!y_.is_labelled) y_.ticks.clear();
  float label_width = y_.is_labelled ? em(1.6F) : 0;
  for (const auto& [value, label] : y_.ticks) label_width = std::max(label_width, width_of(label));
  area_.cut_left(std::ceil(label_width) + em(0.4F));
  area_.max = {std::max(area_.max.x, area_.min.x + 1), std::max(area_.max.y, area_.min.y + 1)};
  add_round_ticks(x_, area_.width() / em(3.2F));

  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(area_.min, area_.max, colour::stage);
  for (const auto& [value, label] : y_.ticks) {
    const float height = std::round(at(x_.min, value).y);
    canvas.AddLine({area_.min.x, height}, {area_.max.x, height}, colour::panel);
    text_at({area_.min.x - em(0.35F), height}, {1, 0.5F}, label, colour::quiet_text);
  }
  float labelled_to = -1;
  for (const auto& [value, label] : x_.ticks) {
    const float across = std::round(at(value, y_.min).x);
    canvas.AddLine({across, area_.min.y}, {across, area_.max.y}, colour::panel);
    if (across - width_of(label) / 2 < labelled_to) continue;
    labelled_to = across + width_of(label) / 2 + em(0.3F);
    text_at({std::max(std::min(across, below.max.x - width_of(label) / 2), below.min.x + width_of(label) / 2),
             below.min.y + em(0.15F)},
            {0.5F, 0}, label, colour::quiet_text);
  }
  text_at({area_.centre().x, below.max.y}, {0.5F, 1}, x_.title, colour::quiet_text);
  canvas.PushClipRect(area_.min, area_.max, true);
}

Plot::~Plot() {
  ImGui::GetWindowDrawList()->PopClipRect();
  ImGui::PopFont();
}

ImVec2 Plot::at(double x, double y) const {
  return {area_.min.x + share_of(x_, x) * area_.width(), area_.max.y - share_of(y_, y) * area_.height()};
}

std::optional<double> Plot::hovered_x() const {
  const ImVec2 mouse = ImGui::GetMousePos();
  if (!ImGui::IsWindowHovered() || !area_.contains(mouse)) return std::nullopt;
  const double share = (mouse.x - area_.min.x) / area_.width();
  return x_.logarithmic ? x_.min * std::pow(x_.max / x_.min, share) : std::lerp(x_.min, x_.max, share);
}

void Plot::bar(double x, double from, double to, ImU32 colour) const {
  const ImVec2 top_left = at(x - 0.5, to);
  const ImVec2 bottom_right = at(x + 0.5, from);
  const float width = bottom_right.x - top_left.x;
  const float left = std::round(top_left.x);
  const float right =
      std::max(std::round(bottom_right.x) - (width >= 3 ? std::ceil(width / 10) : 0), left + 1);
  ImGui::GetWindowDrawList()->AddRectFilled({left, std::max(top_left.y, area_.min.y)},
                                            {right, bottom_right.y}, colour);
}

void Plot::cut_mark(double x) const {
  const ImVec2 tip{at(x, y_.max).x, area_.min.y + 1};
  const float half = std::clamp(at(x + 0.4, y_.max).x - tip.x, 1.5F, em(0.3F));
  ImGui::GetWindowDrawList()->AddTriangleFilled(tip, tip + vec(half, em(0.45F)), tip + vec(-half, em(0.45F)),
                                                colour::text);
}

void Plot::upright_line(double x, ImU32 colour) const {
  const float across = std::round(at(x, y_.min).x);
  ImGui::GetWindowDrawList()->AddRectFilled({across, area_.min.y}, {across + 1, area_.max.y}, colour);
}

void Plot::curve(std::span<const ImVec2> points, ImU32 colour) {
  ImGui::GetWindowDrawList()->AddPolyline(points.data(), static_cast<int>(points.size()), colour, 0,
                                          em(1) / 9);
}

void Plot::dashes(ImVec2 from, ImVec2 to, ImU32 colour) {
  const int count = std::clamp(static_cast<int>(length(to - from) / em(0.5F)), 1, 1000);
  const ImVec2 step = (rounded(to) - rounded(from)) * (1 / static_cast<float>(count));
  for (int i = 0; i < count; ++i) {
    const ImVec2 start = rounded(from) + step * static_cast<float>(i);
    ImGui::GetWindowDrawList()->AddLine(start, start + step * 0.55F, colour);
  }
}

Axis level_axis(std::string title) {
  return {.title = std::move(title), .min = -3, .max = 258, .ticks = {{0, "0"}, {128, "128"}, {255, "255"}}};
}

double histogram_top(std::array<std::uint32_t, 256> counts) {
  std::ranges::sort(counts, std::greater());
  return 1.1 * (counts[3] > 0 && counts[0] > 3.0 * counts[3] ? 1.5 * counts[3] : std::max(counts[0], 1U));
}

void legend_entry(ImU32 colour, std::string_view meaning) {
  const float side = em(0.65F);
  ImGui::Dummy({side, ImGui::GetTextLineHeight()});
  const ImVec2 corner = rounded(ImGui::GetItemRectMin() + vec(0, (ImGui::GetTextLineHeight() - side) / 2));
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + vec(side, side), colour, side / 5);
  ImGui::SameLine(0, em(0.4F));
  text(meaning);
}

void next_legend_entry(ImU32 colour, std::string_view meaning) {
  if (ImGui::GetCursorPosY() > ImGui::GetCursorStartPos().y) same_line_if_room(width_of(meaning) + em(1.2F));
  legend_entry(colour, meaning);
}

float ColourKey::width() const {
  return width_of(low) + em(7) + width_of(high);
}

void ColourKey::draw(ImVec2 corner) const {
  text_at(corner, {0, 0}, low, colour::text);
  const ImVec2 start = rounded(corner + vec(width_of(low) + em(0.4F), 1));
  const int columns = static_cast<int>(em(6.2F));
  // Each column reaches under the next, so that no seam shows in an SVG.
  for (int i = 0; i < columns; ++i)
    ImGui::GetWindowDrawList()->AddRectFilled(start + vec(i, 0),
                                              start + vec(std::min(i + 2, columns), ImGui::GetFontSize() - 2),
                                              packed(colour_at(i / (columns - 1.0))));
  text_at(corner + vec(width(), 0), {1, 0}, high, colour::text);
}

void ColourKey::draw_as_item() const {
  ImGui::Dummy({width() + em(0.5F), ImGui::GetFontSize()});
  draw(last_item().min);
}

}  // namespace ks::ui

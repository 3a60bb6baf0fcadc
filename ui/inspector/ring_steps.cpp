#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "ui/inspector/parts.h"
#include "ui/inspector/steps.h"

namespace ks::ui {
namespace {

ImU32 bit_colour(bool bit) {
  return packed(bit ? okabe_ito::orange : okabe_ito::blue);
}

// `has_central_values` says that large pixels show their values in their middles, which the ring then spares.
void draw_samples(const PictureCanvas& canvas, const RingComparison& ring, bool has_central_values) {
  if (ring.samples.empty()) return;
  const ImVec2 centre = canvas.centre_of(ring.probe.x, ring.probe.y);
  const float radius = static_cast<float>(std::hypot(ring.samples[0].dx, ring.samples[0].dy)) * canvas.zoom;
  const float turn = 2 * std::numbers::pi_v<float> / static_cast<float>(ring.samples.size());
  const float dot = std::min(0.42F * turn * radius, em(0.65F));
  const bool spares_values = has_central_values && canvas.zoom >= em(3.2F) && turn * radius >= em(2.5F);
  const float gap = spares_values ? em(0.9F) / radius : 0;
  for (const auto& [colour, width] : {std::pair(with_alpha(mark_edge, 0.4), canvas.stroke / 2 + 2),
                                      std::pair(ImU32{IM_COL32_WHITE}, canvas.stroke / 2)}) {
    for (const RingComparison::Sample& sample : ring.samples) {
      const auto angle = static_cast<float>(std::atan2(sample.dy, sample.dx));
      canvas.list.PathArcTo(centre, radius, angle + gap, angle + turn - gap, 1 + static_cast<int>(10 * turn));
      canvas.list.PathStroke(colour, 0, width);
    }
  }
  if (dot < 1.5F) return;
  for (const RingComparison::Sample& sample : ring.samples) {
    ImVec2 place = canvas.centre_of(ring.probe.x + sample.dx, ring.probe.y + sample.dy);
    const double off_centre = std::hypot(std::remainder(sample.dx, 1), std::remainder(sample.dy, 1));
    if (spares_values && off_centre * canvas.zoom < em(1.4F))
      place = place + (place - centre) * (em(1.55F) / radius);
    canvas.list.AddCircleFilled(place, dot + 1, mark_edge);
    canvas.list.AddCircleFilled(place, dot, bit_colour(sample.bit));
    fitted_text(canvas.list, {place - vec(dot, dot), place + vec(dot, dot)}, sample.bit ? "1" : "0",
                ink_on(bit_colour(sample.bit)));
  }
}

// Where to print a pixel's level so that it is clear of the ring, in px from the pixel's middle.
std::optional<ImVec2> place_for_level(const RingComparison& ring, int dx, int dy) {
  if (ring.margin == 1) return vec(0.28 * dx, dx != 0 && dy == 0 ? -0.3 : 0.33 * dy);
  const double radius = std::hypot(ring.samples[0].dx, ring.samples[0].dy);
  return std::abs(std::hypot(dx, dy) - radius) > 0.7 ? std::optional(ImVec2()) : std::nullopt;
}

void draw_patch(const RingComparison& ring) {
  const int side = 2 * ring.margin + 1;
  const Rect area = take_square(em(13.5F));
  const float zoom = area.width() / static_cast<float>(side);
  const int left = ring.probe.x - ring.margin;
  const int top = ring.probe.y - ring.margin;
  const PictureCanvas canvas{*ImGui::GetWindowDrawList(), area.min - vec(left, top) * zoom, zoom};
  for (int i = 0; i < side * side; ++i) {
    const int x = left + i % side;
    const int y = top + i / side;
    const ImU32 grey = grey_colour(ring.values.at(i));
    canvas.fill(square_at(x, y, 1), grey);
    if (const std::optional<ImVec2> place = place_for_level(ring, x - ring.probe.x, y - ring.probe.y)) {
      const ImVec2 middle = canvas.centre_of(x, y) + *place * zoom;
      fitted_text(canvas.list, {middle - vec(zoom, zoom) * 0.5F, middle + vec(zoom, zoom) * 0.5F},
                  std::to_string(ring.values.at(i)), ink_on(grey));
    }
  }
  canvas.outline(grown(square_at(ring.probe.x, ring.probe.y, 1), -1 / zoom, -1 / zoom), probe_mark);
  draw_samples(canvas, ring, false);
}

// Two decimals must not make a sample that is just below the centre look equal to it.
std::string sample_text(const RingComparison::Sample& sample) {
  return fmt::format("{:g}", std::floor(sample.value * 100) / 100);
}

void draw_comparisons(const RingComparison& ring) {
  constexpr int columns = 2;
  const int count = static_cast<int>(ring.samples.size());
  const int rows = divide_up(count, columns);
  const float height = em(1.3F);
  const Rect area = take_row(static_cast<float>(rows) * height);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float width = std::floor((area.width() - em(1)) / columns);
  for (int i = 0; i < count; ++i) {
    const RingComparison::Sample& sample = ring.samples[i];
    const int row = i % rows;
    const ImVec2 first = area.min + vec(i < rows ? 0 : width + em(1), static_cast<float>(row) * height);
    Rect line{first, first + vec(width, height - 2)};
    const Rect bit = line.cut_right(em(1.2F));
    list.AddRectFilled(bit.min, bit.max, bit_colour(sample.bit), em(0.2F));
    fitted_text(list, bit, sample.bit ? "1" : "0", ink_on(bit_colour(sample.bit)));
    text_at({line.min.x, line.centre().y}, {0, 0.5F}, fmt::format("#{}", i), colour::quiet_text);
    text_at({line.max.x - em(0.4F), line.centre().y}, {1, 0.5F}, sample_text(sample) + " →", colour::text);
  }
}

void draw_bits(const RingComparison& ring) {
  const int count = static_cast<int>(ring.samples.size());
  const int per_row = count > 16 ? divide_up(count, 2) : count;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (int highest = count - 1; highest >= 0; highest -= per_row) {
    Rect row = take_row(em(1.5F));
    const float width = row.width() / static_cast<float>(per_row);
    for (int i = highest; i > highest - per_row && i >= 0; --i) {
      const Rect box = row.cut_left(width);
      const bool bit = ring.samples[i].bit;
      list.AddRectFilled(rounded(box.min), rounded(box.max) - vec(2, 0), bit_colour(bit), em(0.2F));
      fitted_text(list, {box.min, box.max - vec(2, 0)}, bit ? "1" : "0", ink_on(bit_colour(bit)));
    }
  }
}

}  // namespace

void draw_steps(const Context& context, const RingComparison& ring) {
  if (ring.samples.empty()) {
    paragraph(
        fmt::format("The ring does not fit within {} px of the edge, so this pixel has no code and "
                    "holds 0. Point further in.",
                    ring.margin));
    return;
  }
  outcome_row(context, "Code", std::to_string(ring.code));
  step_heading(context, 1, "Ring", "anticlockwise from the right");
  draw_patch(ring);
  step_heading(context, 2, "Comparisons", fmt::format("1 if at least {}", ring.centre));
  draw_comparisons(ring);
  step_heading(context, 3, "Bits", fmt::format("#{} down to #0", ring.samples.size() - 1));
  draw_bits(ring);
  figure_row("As a number", std::to_string(ring.pattern));
  step_heading(context, 4, "Mapping", fmt::format("gives {}", ring.code));
  paragraph(ring.mapping);
}

void draw_marks(const PictureCanvas& canvas, const RingComparison& ring) {
  draw_samples(canvas, ring, true);
}

}  // namespace ks::ui

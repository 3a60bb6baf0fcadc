#include "ui/inspector/code_histograms.h"

#include <fmt/core.h>

#include <algorithm>

#include "ui/inspector/parts.h"
#include "ui/widgets/plot.h"

namespace ks::ui {
namespace {

constexpr ImU32 first_colour = packed(okabe_ito::orange);
constexpr ImU32 second_colour = packed(okabe_ito::sky_blue);

// The codes that get a bar: all of a short scale, and the commonest of a long one.
struct Slots {
  std::vector<std::uint32_t> codes;
  Axis axis;

  int count() const { return static_cast<int>(codes.size()); }
};

Slots slots_for(const LabelMap& map, std::initializer_list<const CodeHistogram*> histograms) {
  Slots slots;
  const bool all = map.last_ordered < CodeHistogram::most_shown;
  if (all) {
    for (std::uint32_t code = 0; code <= map.last_label(); ++code) slots.codes.push_back(code);
  } else {
    for (const CodeHistogram* histogram : histograms) {
      for (const CodeHistogram::Bar& bar : histogram->commonest) slots.codes.push_back(bar.code);
    }
    std::ranges::sort(slots.codes);
    slots.codes.erase(std::ranges::unique(slots.codes).begin(), slots.codes.end());
  }
  // The first and the last code are common, and must not hide in the frame.
  const double room = 0.5 + slots.count() / 100.0;
  slots.axis = {all ? "code" : "the commonest codes, in order", -room, slots.count() - 1 + room, false, 1};
  if (!all) slots.axis.format = [](double /*slot*/) { return std::string(); };
  return slots;
}

double percent_of(const CodeHistogram& histogram, std::uint32_t code) {
  return histogram.total > 0 ? 100.0 * histogram.count_of(code) / histogram.total : 0;
}

double tallest_percent(const CodeHistogram& histogram) {
  if (histogram.commonest.empty()) return 0;
  return 100.0 * std::ranges::max(histogram.commonest, {}, &CodeHistogram::Bar::count).count /
         histogram.total;
}

// The code under the mouse. Bars can be too thin to point at, so the tallest one nearby is taken.
std::optional<std::uint32_t> pointed_code(const Plot& plot, const Slots& slots,
                                          const std::function<double(std::uint32_t)>& height_of) {
  const std::optional<double> x = plot.hovered_x();
  if (!x || slots.codes.empty()) return std::nullopt;
  const int slot = std::clamp(static_cast<int>(std::lround(*x)), 0, slots.count() - 1);
  const int reach = static_cast<int>(em(0.15F) / (plot.at(1, 0).x - plot.at(0, 0).x));
  std::uint32_t best = slots.codes[slot];
  for (int other = std::max(slot - reach, 0); other <= std::min(slot + reach, slots.count() - 1); ++other) {
    if (height_of(slots.codes[other]) > height_of(best)) best = slots.codes[other];
  }
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return best;
}

void shade_column(const Plot& plot, const Slots& slots, std::optional<std::uint32_t> code, ImU32 colour) {
  if (!code || !std::ranges::binary_search(slots.codes, *code)) return;
  const float middle =
      plot.at(static_cast<double>(std::ranges::lower_bound(slots.codes, *code) - slots.codes.begin()), 0).x;
  const float half = std::max((plot.at(1, 0).x - plot.at(0, 0).x) / 2, em(0.15F));
  ImGui::GetWindowDrawList()->AddRectFilled({middle - half, plot.area().min.y},
                                            {middle + half, plot.area().max.y}, colour);
}

// Shades the lit and the pointed code, and returns the code to describe.
std::optional<std::uint32_t> shade(const Plot& plot, const Slots& slots, std::optional<std::uint32_t> lit,
                                   std::optional<std::uint32_t> pointed) {
  shade_column(plot, slots, lit, with_alpha(colour::text, 0.1));
  shade_column(plot, slots, pointed, with_alpha(colour::text, 0.1));
  return pointed ? pointed : lit;
}

ImU32 faded_unless_lit(ImU32 colour, std::uint32_t code, std::optional<std::uint32_t> lit) {
  return lit && code != *lit ? with_alpha(colour, 0.4) : colour;
}

std::string code_name(const LabelMap& map, std::uint32_t code) {
  return code > map.last_ordered ? fmt::format("Code {}, {}", code, map.other_meaning)
                                 : fmt::format("Code {}", code);
}

void write_in(const Rect& line, const std::string& words, ImU32 colour) {
  text_at(line.min, {0, 0}, shortened(words, line.width()), colour);
}

}  // namespace

std::optional<std::uint32_t> draw_code_histogram(const Context& context, Rect area, const LabelMap& map,
                                                 const CodeHistogram& histogram,
                                                 std::optional<std::uint32_t> lit) {
  if (histogram.total == 0) {
    message_in(area, "No pixel has a code. Choose a smaller radius, or a larger picture.");
    return std::nullopt;
  }
  const Rect line = area.cut_bottom(em(1.2F));
  const Slots slots = slots_for(map, {&histogram});
  std::optional<std::uint32_t> pointed;
  std::optional<std::uint32_t> described;
  {
    const Plot plot(context, area, slots.axis, {"pixels (%)", 0, 1.1 * tallest_percent(histogram)});
    pointed = pointed_code(plot, slots, [&](std::uint32_t code) { return percent_of(histogram, code); });
    described = shade(plot, slots, lit, pointed);
    for (int slot = 0; slot < slots.count(); ++slot) {
      // Each end of the colour map is too close to one theme's background.
      const ImU32 own = mixed(packed(label_colour(map, slots.codes[slot])), colour::text, 0.2);
      plot.bar(slot, 0, percent_of(histogram, slots.codes[slot]),
               faded_unless_lit(own, slots.codes[slot], lit));
    }
  }
  if (described) {
    write_in(line,
             fmt::format("{}: {} px, {:.1f}%", code_name(map, *described),
                         grouped(histogram.count_of(*described)), percent_of(histogram, *described)),
             colour::text);
  } else if (!context.is_figure) {
    write_in(line, "Click a bar to light up its pixels.", colour::quiet_text);
  }
  return ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? pointed : std::nullopt;
}

std::optional<std::uint32_t> draw_code_comparison(const Context& context, Rect area, const LabelMap& map,
                                                  const RegionCodes& regions,
                                                  std::optional<std::uint32_t> lit) {
  const CodeHistogram& first = regions.histograms[0];
  const CodeHistogram& second = regions.histograms[1];
  const std::optional<double> distance = chi_square_distance(first, second);
  if (!distance) {
    message_in(area, "Drag two regions on the picture to compare their textures.");
    return std::nullopt;
  }
  const Rect line = area.cut_bottom(em(1.2F));
  const Slots slots = slots_for(map, {&first, &second});
  const double top = 1.1 * std::max(tallest_percent(first), tallest_percent(second));
  std::optional<std::uint32_t> pointed;
  std::optional<std::uint32_t> described;
  {
    const Axis shares{
        .title = "pixels (%): A up, B down", .min = -top, .max = top, .format = [](double value) {
          return fmt::format("{:g}", std::abs(value));
        }};
    const Plot plot(context, area, slots.axis, shares);
    pointed = pointed_code(
        plot, slots, [&](std::uint32_t code) { return percent_of(first, code) + percent_of(second, code); });
    described = shade(plot, slots, lit, pointed);
    for (int slot = 0; slot < slots.count(); ++slot) {
      const std::uint32_t code = slots.codes[slot];
      plot.bar(slot, 0, percent_of(first, code), faded_unless_lit(first_colour, code, lit));
      plot.bar(slot, -percent_of(second, code), 0, faded_unless_lit(second_colour, code, lit));
    }
  }
  if (described) {
    write_in(line,
             fmt::format("{}: A {:.1f}%, B {:.1f}%", code_name(map, *described),
                         percent_of(first, *described), percent_of(second, *described)),
             colour::text);
  } else {
    write_in(line, fmt::format("χ² distance {:.2g}, and {:.2g} within a region", *distance, regions.within),
             colour::text);
    if (ImGui::IsWindowHovered() && line.contains(ImGui::GetMousePos()))
      ImGui::SetTooltip(
          "0 is the same mix of codes, and 1 no code in common.\nWithin a region, its upper half is compared "
          "with its lower.");
  }
  return ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? pointed : std::nullopt;
}

void overlay_code_region(const PictureCanvas& canvas, const CodeRegion& region, bool is_second) {
  const ImU32 colour = is_second ? second_colour : first_colour;
  const Footprint area{1.0 * region.left, 1.0 * region.top, 1.0 * region.right, 1.0 * region.bottom};
  canvas.outline(area, colour);
  const Footprint seen = canvas.visible();
  if (area.right > seen.left && area.left < seen.right && area.bottom > seen.top && area.top < seen.bottom)
    canvas.label(canvas.at(area.left, area.top) + vec(1, 1), {0, 0}, is_second ? "B" : "A", colour);
}

}  // namespace ks::ui

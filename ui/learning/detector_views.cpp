// What a detector has learned, and how it scores a picture.
#include <fmt/core.h>

#include "core/learning/window_features.h"
#include "core/paint/glyphs.h"
#include "ui/learning/learning.h"
#include "ui/panels/panels.h"
#include "ui/pictures/layers.h"
#include "ui/pictures/pixel_overlays.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

constexpr double lowest_shown_score = -2;
constexpr double highest_shown_score = 1;

// The largest rectangle of that shape in the middle of an area's top.
Rect fitted(const Rect& area, Size shape) {
  const float side = std::max(std::min(area.width() / static_cast<float>(shape.width),
                                       area.height() / static_cast<float>(shape.height)),
                              0.0F);
  const ImVec2 corner = rounded({area.centre().x - side * static_cast<float>(shape.width) / 2, area.min.y});
  return {corner, corner + rounded(vec(shape.width, shape.height) * side)};
}

Rect cell_in(const Rect& window, Size cells, int index) {
  const ImVec2 side{window.width() / static_cast<float>(cells.width),
                    window.height() / static_cast<float>(cells.height)};
  const int row = index / cells.width;
  const ImVec2 corner =
      window.min + vec(side.x * static_cast<float>(index % cells.width), side.y * static_cast<float>(row));
  return {rounded(corner), rounded(corner + side)};
}

// `sign` chooses the weights for the object, or those against it.
void draw_weight_glyphs(const Rect& window, const WindowLayout& layout, std::span<const CellWeights> cells,
                        int sign) {
  double largest = 1e-12;
  for (const CellWeights& cell : cells) {
    for (const double weight : cell.directions) largest = std::max(largest, std::abs(weight));
  }
  const GlyphField field(layout.cell, 1, layout.bins, 0.5F);
  for (int i = 0; i < std::ssize(cells); ++i) {
    const Rect cell = cell_in(window, layout.cells, i);
    for (int bin = 0; bin < layout.bins; ++bin) {
      const auto share = static_cast<float>(sign * cells[i].directions[bin] / largest);
      if (share < 0.05F) continue;
      const glyph::Direction stroke = glyph::stroke_direction(field, bin);
      const ImVec2 arm = vec(stroke.x, stroke.y) * (glyph::half_length * cell.width());
      ImGui::GetWindowDrawList()->AddLine(
          cell.centre() - arm, cell.centre() + arm,
          faded(packed(sign > 0 ? for_colour : against_colour), std::min(1.3F * share, 1.0F)),
          std::max(cell.width() / 12, 1.0F));
    }
  }
}

void draw_code_weights(const Rect& window, const WindowLayout& layout, std::span<const CellWeights> cells) {
  const double largest = std::max(std::ranges::max(cells, {}, &CellWeights::codes).codes, 1e-12);
  for (int i = 0; i < std::ssize(cells); ++i) {
    const Rect cell = cell_in(window, layout.cells, i);
    ImGui::GetWindowDrawList()->AddRectFilled(
        cell.min, cell.max, packed(viridis().at(std::lround(255 * cells[i].codes / largest))));
  }
}

void tint_cells(const Rect& window, Size cells, const std::vector<double>& votes) {
  double largest = 1e-12;
  for (const double vote : votes) largest = std::max(largest, std::abs(vote));
  for (int i = 0; i < std::ssize(votes); ++i) {
    const Rect cell = cell_in(window, cells, i);
    ImGui::GetWindowDrawList()->AddRectFilled(cell.min, cell.max,
                                              faded(packed(votes[i] > 0 ? for_colour : against_colour),
                                                    static_cast<float>(0.8 * std::abs(votes[i]) / largest)));
  }
}

// The part of the picture under a window, with its margin.
Footprint window_footprint(const Pyramid& pyramid, int column, int row) {
  const Sampling at = pyramid.window_at(column, row);
  const double scale = pyramid.level_at(row).scale();
  const auto edge = [&](int origin) {
    return std::ldexp(std::ldexp(origin, -sampling_bits) + 0.5, at.octave) - scale / 2;
  };
  const Size window = pyramid.layout.pixels();
  return {edge(at.left), edge(at.top), edge(at.left) + scale * window.width,
          edge(at.top) + scale * window.height};
}

// The box around the pixel, or else the window that is centred on it: at the shown level, or at the nearest
// box's, or else at the level where it scores best.
std::pair<int, int> window_at(const Context& context, const Shown& shown, const Pyramid& pyramid,
                              Point pixel) {
  std::optional<int> only = context.view.score_level;
  if (const Detection* found = detection_at(shown, pixel); found != nullptr && !only)
    return {found->column, found->row};
  if (const std::vector<Detection>& all = shown.analysis.summary.detections; !only && !all.empty()) {
    const Detection nearest = std::ranges::min(all, {}, [&](const Detection& each) {
      return distance(pixel, {each.box.x + each.box.width / 2.0, each.box.y + each.box.height / 2.0});
    });
    only = pyramid.index_at(nearest.row);
  }
  const auto scores = shown.analysis.summary.scores.view<const float>();
  std::optional<std::pair<int, int>> best;
  for (int i = 0; i < std::ssize(pyramid.levels); ++i) {
    if (only && i != std::min(*only, static_cast<int>(pyramid.levels.size()) - 1)) continue;
    const Level& level = pyramid.levels[i];
    const Footprint first = window_footprint(pyramid, 0, level.first_row);
    const auto nearest = [&](double place, double middle, int count) {
      return std::clamp(
          static_cast<int>(std::lround((place + 0.5 - middle) / (level.scale() * pyramid.layout.cell))), 0,
          count - 1);
    };
    const std::pair window(
        nearest(pixel.x, (first.left + first.right) / 2, level.windows.width),
        level.first_row + nearest(pixel.y, (first.top + first.bottom) / 2, level.windows.height));
    if (!best || scores(window.first, window.second) > scores(best->first, best->second)) best = window;
  }
  return best.value_or(std::pair(0, 0));
}

// Null while there is no window to explain.
const DetectorView* explained_window(const Context& context, const Shown& shown, Point pixel) {
  const auto& detect = shown.parameters.as<DetectParameters>();
  const Pyramid pyramid = detect.pyramid(shown.input.size());
  const std::shared_ptr<const Inspection>& inspection = shown.analysis.inspection;
  if (!inspection || pyramid.levels.empty()) return nullptr;
  DetectorView& view = context.interaction.detector;
  const std::pair<int, int> window = window_at(context, shown, pyramid, pixel);
  if (view.inspection == inspection && view.window == window) return &view;
  view.inspection = inspection;
  view.window = window;
  const Sampling at = pyramid.window_at(window.first, window.second);
  view.votes = cell_votes(*detect.detector(), inspection->survey.octaves, at);
  view.window_picture = Buffer({pyramid.layout.pixels().width, pyramid.layout.pixels().height});
  const MutablePixels picture = view.window_picture.mutable_pixels();
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x)
      picture(x, y) =
          static_cast<std::uint8_t>(sampled_at(inspection->survey.octaves[at.octave].pixels(), at, x, y));
  }
  return &view;
}

void score_row(std::string_view meaning, double value, ImU32 colour = colour::text) {
  text(meaning, colour::quiet_text);
  const std::string number = fmt::format("{:+.2f}", value);
  align_right(width_of(number));
  text(number, colour);
}

}  // namespace

void draw_weights(const Context& context, const Detector& detector) {
  const WindowLayout& layout = detector.layout;
  plot_title(context, "Weights",
             fmt::format("{} in {} × {} px", layout.length(), layout.pixels().width, layout.pixels().height));
  tooltip(context,
          "An edge along a bright stroke raises a window's score at the left, and lowers it in the middle. "
          "The LBP weights show where the surface counts.");
  Rect area = remaining_area();
  context.mark("weights", area);
  const std::vector<CellWeights> cells = cell_weights(detector);
  const std::array<std::string_view, 3> titles{"Edges for", "Edges against", "LBP counts"};
  const int first = layout.hog_bins() > 0 ? 0 : 2;
  const int end = layout.lbp_bins() > 0 ? 3 : 2;
  const float width = area.width() / static_cast<float>(end - first);
  for (int part = first; part < end; ++part) {
    Rect room = area.cut_left(width);
    room.cut_bottom(em(1.3F));
    room.cut_right(em(0.4F));
    const Rect window = fitted(room, layout.cells);
    ImGui::GetWindowDrawList()->AddRectFilled(window.min, window.max, IM_COL32_BLACK);
    part == 2 ? draw_code_weights(window, layout, cells)
              : draw_weight_glyphs(window, layout, cells, part == 0 ? 1 : -1);
    text_at({window.centre().x, window.max.y + em(0.15F)}, {0.5F, 0}, titles.at(part), colour::quiet_text,
            context.fonts.small_font);
  }
}

void draw_score_map(const Context& context, const Shown& shown, const Pane& pane, int level) {
  const Pyramid pyramid = shown.parameters.as<DetectParameters>().pyramid(shown.input.size());
  const Buffer& scores = shown.analysis.summary.scores;
  if (!scores || pyramid.levels.empty()) return;
  const Level& own = pyramid.levels.at(std::min<std::size_t>(level, pyramid.levels.size() - 1));
  DetectorView& view = context.interaction.detector;
  if (!view.scores.is(scores) || view.level != level) {
    view.scores = scores;
    view.level = level;
    view.score_map = Buffer({own.windows.width, own.windows.height});
    for (int y = 0; y < own.windows.height; ++y) {
      for (int x = 0; x < own.windows.width; ++x) {
        const double share = (scores.view<const float>()(x, own.first_row + y) - lowest_shown_score) /
                             (highest_shown_score - lowest_shown_score);
        view.score_map.mutable_pixels()(x, y) = static_cast<std::uint8_t>(255 * std::clamp(share, 0.0, 1.0));
      }
    }
  }
  const Footprint first = window_footprint(pyramid, 0, own.first_row);
  const double step = own.scale() * pyramid.layout.cell;
  const ImVec2 corner = canvas_on(context, pane)
                            .at((first.left + first.right - step) / 2, (first.top + first.bottom - step) / 2);
  draw_pixels(context, {pane.visible_part(shown.input.size()), corner, pane.zoom * static_cast<float>(step)},
              context.host_surfaces.of(view.score_map), {ColourMap::viridis});
  draw_colour_scale(context, pane, highest_shown_score, lowest_shown_score);
}

void overlay_window_votes(const Context& context, const Shown& shown, const Pane& pane) {
  const DetectorView* view = explained_window(context, shown, probed_pixel(context));
  if (view == nullptr) return;
  const Pyramid pyramid = shown.parameters.as<DetectParameters>().pyramid(shown.input.size());
  const Footprint window = window_footprint(pyramid, view->window.first, view->window.second);
  const PictureCanvas canvas = canvas_on(context, pane);
  tint_cells({canvas.at(window.left, window.top), canvas.at(window.right, window.bottom)},
             pyramid.layout.cells, view->votes);
  canvas.outline(window, IM_COL32_WHITE);
}

void draw_window_votes(Context& context, const Shown& shown, Point pixel) {
  const auto& detect = shown.parameters.as<DetectParameters>();
  const DetectorView* view = explained_window(context, shown, pixel);
  if (view == nullptr)
    return message_in(remaining_area(),
                      "Box a few objects, and then point at a box to see which cells voted for it.");
  const Detector& detector = *detect.detector();
  const Box box = detect.pyramid(shown.input.size()).box_at(view->window.first, view->window.second);
  heading(context, fmt::format("{} × {} px at ({}, {})", box.width, box.height, box.x, box.y));
  small_paragraph(context, "Each cell's features times their weights is its vote.");
  usage_note(context, "Point at the picture, or click to pin a place.");
  Rect room = remaining_area().cut_top(std::clamp(remaining_area().height() - em(9.5F), em(6), em(16)));
  const float half = (room.width() - em(0.4F)) / 2;
  Rect window;
  for (const Rect& part : {Rect(room).cut_left(half), room.cut_right(half)}) {
    window = fitted(part, detector.layout.cells);
    draw_stretched(context, window, view->window_picture);
  }
  tint_cells(window, detector.layout.cells, view->votes);
  context.mark("votes", window);
  ImGui::Dummy({1, window.height()});
  double in_favour = 0;
  double against = 0;
  for (const double vote : view->votes) (vote > 0 ? in_favour : against) += vote;
  legend_entry(packed(for_colour), "");
  ImGui::SameLine(0, 0);
  score_row("Cells for", in_favour);
  legend_entry(packed(against_colour), "");
  ImGui::SameLine(0, 0);
  score_row("Cells against", against);
  score_row("Bias", detector.bias);
  ImGui::Separator();
  const double score = in_favour + against + detector.bias;
  score_row(score >= detect.threshold ? "Score, above the threshold" : "Score, below the threshold", score,
            score >= detect.threshold ? colour::good : colour::bad);
  context.mark("explanation");
}

}  // namespace ks::ui

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "core/inspect/gradients.h"
#include "ui/inspector/parts.h"
#include "ui/inspector/steps.h"
#include "ui/widgets/plot.h"

namespace ks::ui {
namespace {

// The gradients and their votes are both in view, even in a low panel.
float fitting_height(float usual) {
  return std::clamp(std::round((ImGui::GetWindowHeight() - em(10.5F)) / 2), em(7), usual);
}

// The unit vector at an angle, clockwise from the right, since y runs down.
ImVec2 towards(double degrees) {
  const double angle = degrees * std::numbers::pi / 180;
  return vec(std::cos(angle), std::sin(angle));
}

double bin_degrees(const GlyphField& field, double bin) {
  return (bin + field.first_centre) * 180 / field.bins;
}

ImU32 bin_colour(const GlyphField& field, int bin) {
  return packed(direction_colour(bin_degrees(field, bin)));
}

Footprint cell_of(const CellVotes& votes) {
  return square_at(votes.column * votes.field.cell, votes.row * votes.field.cell, votes.field.cell);
}

void draw_arrow(const PictureCanvas& canvas, ImVec2 middle, ImVec2 way, ImU32 colour) {
  const float reach = length(way);
  if (reach < 1) return;
  const ImVec2 tip = middle + way * 0.5F;
  const ImVec2 tail = middle - way * 0.5F;
  const float thickness = std::min(canvas.stroke, canvas.zoom / 8 + 0.5F);
  if (canvas.zoom < em(0.7F)) {
    canvas.list.AddLine(tail, tip, colour, thickness);
    return;
  }
  const ImVec2 back = way * (std::min(0.6F * reach, 4 * thickness) / reach);
  const ImVec2 side = vec(-back.y, back.x) * 0.55F;
  // ImGui shifts a line, but no triangle, by half a pixel.
  const ImVec2 shift{0.5F, 0.5F};
  canvas.list.AddLine(tail - shift, tip - back - shift, mark_edge, thickness + 1.5F);
  canvas.list.AddTriangle(tip, tip - back + side, tip - back - side, mark_edge, 1.5F);
  canvas.list.AddLine(tail - shift, tip - back * 0.8F - shift, colour, thickness);
  canvas.list.AddTriangleFilled(tip, tip - back + side, tip - back - side, colour);
}

// Draws each pixel's gradient as an arrow. The cell's strongest is a little longer than a pixel.
void draw_arrows(const PictureCanvas& canvas, const CellVotes& votes) {
  const Footprint cell = cell_of(votes);
  const double strongest = std::ranges::max(votes.voters, {}, &CellVotes::Voter::magnitude).magnitude();
  const auto scale = static_cast<float>(1.15 * canvas.zoom / std::max(strongest, 1.0));
  for (int i = 0; i < std::ssize(votes.voters); ++i) {
    const CellVotes::Voter& voter = votes.voters[i];
    const int row = i / votes.field.cell;
    draw_arrow(canvas, canvas.centre_of(cell.left + i % votes.field.cell, cell.top + row),
               vec(voter.dx, voter.dy) * scale,
               bin_colour(votes.field, voter.weight >= voter.next_weight ? voter.bin : voter.next_bin));
  }
}

void draw_cell(const CellVotes& votes) {
  const Rect area = take_square(fitting_height(em(13.5F)));
  const Footprint cell = cell_of(votes);
  const float zoom = area.width() / static_cast<float>(votes.field.cell);
  const PictureCanvas canvas{*ImGui::GetWindowDrawList(), area.min - vec(cell.left, cell.top) * zoom, zoom};
  for (int i = 0; i < std::ssize(votes.voters); ++i) {
    const int row = i / votes.field.cell;
    canvas.fill(square_at(cell.left + i % votes.field.cell, cell.top + row, 1),
                grey_colour(votes.voters[i].level));
  }
  draw_arrows(canvas, votes);
  canvas.outline(square_at(votes.probe.x, votes.probe.y, 1), probe_mark);
}

void draw_own_vote(const CellVotes::Voter& own) {
  figure_row(fmt::format("Gradient ({:+}, {:+})", own.dx, own.dy),
             fmt::format("{:.1f} at {:.1f}°", own.magnitude(), own.degrees));
  if (own.next_weight > 0) {
    figure_row("Votes", fmt::format("{:.1f} for bin {}, {:.1f} for {}", own.weight, own.bin, own.next_weight,
                                    own.next_bin));
  } else {
    figure_row("Votes", own.weight > 0 ? fmt::format("{:.1f} for bin {}", own.weight, own.bin)
                                       : "nothing: it is flat");
  }
}

// Draws the histogram as a rose. Opposite gradients share a bin, so each bin has a wedge on both sides.
void draw_rose(const CellVotes& votes) {
  const GlyphField& field = votes.field;
  const Rect area = take_row(fitting_height(em(10.5F)));
  const ImVec2 centre = rounded(area.centre());
  const float radius = area.height() / 2 - em(1.1F);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircleFilled(centre, radius, colour::stage, 64);
  for (const float share : {0.5F, 1.0F}) list.AddCircle(centre, share * radius, colour::line, 64);
  for (int degrees = 0; degrees < 360; degrees += 45) {
    const ImVec2 way = towards(degrees);
    list.AddLine(centre, centre + way * radius, colour::line);
    text_at(centre + way * (radius + em(0.15F)), vec(0.5, 0.5) - way * 0.55F,
            fmt::format("{}°", degrees % 180), colour::quiet_text);
  }
  const float largest = std::ranges::max(votes.histogram);
  for (int wedge = 0; wedge < 2 * field.bins && largest > 0; ++wedge) {
    const int bin = wedge % field.bins;
    const float reach = radius * votes.histogram[bin] / largest;
    if (reach < 1) continue;
    list.PathLineTo(centre);
    for (int i = 0; i <= 8; ++i)
      list.PathLineTo(centre + towards(bin_degrees(field, wedge + 0.94 * (i / 8.0 - 0.5))) * reach);
    list.PathFillConvex(bin_colour(field, bin));
  }
  const CellVotes::Voter& own = votes.own();
  if (own.magnitude() > 0) {
    const ImVec2 tip = centre + vec(own.dx, own.dy) * (radius / static_cast<float>(own.magnitude()));
    list.AddLine(centre, tip, mark_edge, em(1) / 8 + 2);
    list.AddLine(centre, tip, probe_mark, em(1) / 8);
  }
  figure_row(
      fmt::format("Longest: bin {}", std::ranges::max_element(votes.histogram) - votes.histogram.begin()),
      fmt::format("{:.2f} levels a pixel", largest));
}

// Plots a block's values, with the probed cell's bars in colour.
void draw_block(const Context& context, const CellVotes& votes, const std::vector<float>& values,
                std::string title) {
  const GlyphField& field = votes.field;
  const int count = static_cast<int>(values.size());
  const int own = (votes.row - votes.block_row) * field.block + votes.column - votes.block_column;
  Axis cells{"bins, cell by cell", -0.5, count - 0.5};
  for (int first = 0; first < count; first += field.bins * (field.block > 2 ? field.block : 1))
    cells.ticks.emplace_back(first - 0.5, std::to_string(first));
  const double top = std::ranges::max(values);
  const Plot plot(context, take_row(em(7.5F)), cells, {std::move(title), 0, top > 0 ? 1.1 * top : 1});
  for (int i = 0; i < count; ++i)
    plot.bar(i, 0, values[i], i / field.bins == own ? bin_colour(field, i % field.bins) : colour::quiet_text);
}

}  // namespace

void draw_steps(const Context& context, const CellVotes& votes) {
  if (votes.voters.empty()) {
    paragraph("These pixels do not fill a cell, and are left out. Point further in.");
    return;
  }
  step_heading(context, 1, "Gradients", fmt::format("of cell ({}, {})", votes.column, votes.row));
  draw_cell(votes);
  draw_own_vote(votes.own());
  step_heading(context, 2, "Votes",
               fmt::format("in {} bins of {:.3g}°", votes.field.bins, 180.0 / votes.field.bins));
  draw_rose(votes);
  step_heading(context, 3, "Block", fmt::format("{0} × {0} cells, this one in colour", votes.field.block));
  draw_block(context, votes, votes.block_before, "before (levels a pixel)");
  draw_block(context, votes, votes.block_after, "after normalising");
  paragraph(votes.norm);
}

void draw_marks(const PictureCanvas& canvas, const CellVotes& votes) {
  if (votes.voters.empty()) return;
  const int cell = votes.field.cell;
  const Footprint block =
      square_at(votes.block_column * cell, votes.block_row * cell, votes.field.block * cell);
  const double gap = 1.5 * canvas.stroke / canvas.zoom;
  canvas.outline(grown(block, gap, gap), IM_COL32_WHITE);
  canvas.outline(cell_of(votes), packed(okabe_ito::sky_blue));
  if (canvas.zoom < em(0.4F)) return;
  draw_arrows(canvas, votes);
  canvas.label(canvas.at(block.left - gap, block.top - 2 * gap), {0, 1}, "block", IM_COL32_WHITE);
}

}  // namespace ks::ui

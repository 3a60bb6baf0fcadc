// The editor's notes, and the costs in its margin.

#include <fmt/core.h>

#include <utility>

#include "ui/workbench/workbench_view.h"

namespace ks::ui {
namespace {

using workbench::AccessCost;
using workbench::Space;

constexpr std::size_t sectors_column = 0;
constexpr std::size_t banks_column = 1;
constexpr std::size_t lanes_column = 2;

void add_diagnostics(std::vector<LineNote>& notes, const std::vector<workbench::Diagnostic>& diagnostics) {
  bool shows_message = true;
  for (const bool errors : {true, false}) {
    for (const workbench::Diagnostic& each : diagnostics) {
      // Later errors are mostly the first one's echoes.
      if (each.is_error == errors && each.line > 0)
        notes.push_back({each.line, errors ? colour::bad : colour::quiet_text, each.column, each.message,
                         errors && std::exchange(shows_message, false)});
    }
  }
}

void add_findings(std::vector<LineNote>& notes, const KernelCheck& check) {
  for (const workbench::Finding& finding : check.report->findings) {
    for (const int line : finding.lines)
      notes.push_back({line, colour_of(finding.severity()), 0,
                       fmt::format("{}. {}", title_of(finding.kind), finding.message())});
  }
  if (check.agreement && !check.agreement->holds())
    notes.push_back({check.compare_line, colour::bad, 0, check.agreement->text()});
}

// A line with a load and a store shows the costlier, and its tooltip both.
void add_cost(MarginCell& cell, const AccessCost& cost) {
  const bool is_global = cost.space == Space::global;
  const double value = is_global ? cost.sectors : cost.conflict_degree;
  const bool is_slow = is_global ? (value >= workbench::slow_sectors &&
                                    value >= workbench::slow_sector_waste * cost.fewest_sectors) ||
                                       cost.lanes_per_address >= workbench::slow_lanes_per_address
                                 : value >= workbench::slow_conflict_degree;
  cell.help += fmt::format("{}{} of {}, {} requests: ", cell.help.empty() ? "" : "\n", name_of(cost.access),
                           cost.array, cost.requests);
  cell.help += is_global
                   ? fmt::format("{:.3g} sectors each, where {:.3g} would do", value, cost.fewest_sectors)
                   : fmt::format("{:.3g}-way in the banks", value);
  if (cost.access == workbench::Access::atomic)
    cell.help += fmt::format(", with {:.3g} lanes on one address", cost.lanes_per_address);
  if (is_slow) cell.colour = colour::highlight;
  if (const auto share = static_cast<float>(value / workbench::warp_size); share > cell.share) {
    cell.share = share;
    cell.text = value >= 9.95 ? fmt::format("{:.0f}", value) : fmt::format("{:.2g}", value);
  }
}

void add_margin(EditorMarks& marks, const workbench::Report& report) {
  std::map<int, std::array<MarginCell, 3>> lines;
  for (const AccessCost& cost : report.accesses)
    add_cost(lines[cost.line][cost.space == Space::global ? sectors_column : banks_column], cost);
  for (const workbench::LineActivity& line : report.lines) {
    const double share = line.active_share;
    lines[line.line][lanes_column] = {
        fmt::format("{:.0f}%", std::floor(100 * share + 1e-9)),
        share < workbench::slow_active_share ? ImU32{colour::highlight}
        : share < 1                          ? 0
                                             : faded(colour::quiet_text, 0.45F),
        share < 0.9 ? static_cast<float>(share) : -1,
        fmt::format("On average {:.1f} of a warp's 32 lanes are active here, in {} instructions",
                    workbench::warp_size * share, line.instructions)};
  }
  const bool has_banks = std::ranges::count(report.accesses, Space::shared, &AccessCost::space) > 0;
  marks.columns = {
      {"sect",
       "Modelled sectors of 32 bytes that a warp's request to global memory touches. Fewer is better."}};
  if (has_banks)
    marks.columns.push_back(
        {"bank",
         "Modelled turns that a warp's request to shared memory takes. 1 is free of bank conflicts."});
  marks.columns.push_back({"lanes", "The share of a warp's lanes that are active on this line"});
  for (const auto& [line, cells] : lines)
    marks.rows.push_back({line, has_banks ? std::vector(cells.begin(), cells.end())
                                          : std::vector{cells[sectors_column], cells[lanes_column]}});
}

}  // namespace

// What is not known yet stays as it was, and the editor moves it along with the lines.
void update_marks(const Context& context, EditorMarks& marks) {
  const std::string& text = edited_kernel(context).text;
  const DraftState& draft = context.scene.draft;
  const KernelCheck& check = context.scene.kernel.check;
  const bool is_checked = check.file && check.file->text == text;
  const WarpView& warp = workbench_view(context).warp;
  marks.current_line =
      is_checked && warp.trace && context.scene.kernel.trace ? warp.trace->steps[warp.step].line : 0;
  if (draft.text == text && !draft.diagnostics.empty()) {
    marks.notes.clear();
    add_diagnostics(marks.notes, draft.diagnostics);
  } else if (is_checked) {
    marks.notes.clear();
    if (check.report) add_findings(marks.notes, check);
    add_diagnostics(marks.notes, check.diagnostics);
    marks.rows.clear();
    if (check.report) add_margin(marks, *check.report);
  } else if (!draft.compiling) {
    std::erase_if(marks.notes, [](const LineNote& note) { return note.shows_message || note.column > 0; });
  }
}

}  // namespace ks::ui

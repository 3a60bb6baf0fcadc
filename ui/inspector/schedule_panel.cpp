#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "ui/inspector/parts.h"
#include "ui/inspector/schedule_view.h"

namespace ks::ui {
namespace {

std::string size_text(Size size) {
  return fmt::format("{} × {}", size.width, size.height);
}

std::string bytes_text(int bytes) {
  if (bytes == 0) return "none";
  return bytes < 1024 ? fmt::format("{} bytes", bytes) : fmt::format("{:.1f} KiB", bytes / 1024.0);
}

void subheading(const Context& context, std::string_view title) {
  ImGui::Spacing();
  heading(context, title);
}

void draw_figures(const Bands& bands) {
  const Rows& rows = bands.rows;
  figure_row("Threads", std::to_string(bands.count));
  const int most = divide_up(rows.count, bands.count);
  figure_row("Each takes up to", rows.height == 0 ? fmt::format("{} points", most)
                                                  : fmt::format("{} rows", grouped(most * rows.height)));
  if (rows.height > 0)
    figure_row("Halo", rows.halo == 0 ? "none" : fmt::format("{} px above and below", rows.halo));
}

void draw_figures(const Context& context, const Launch& launch) {
  const auto row = [&](std::string_view name, const std::string& value, std::string_view help) {
    figure_row(name, value);
    tooltip(context, help);
  };
  row("Grid", size_text(launch.grid) + " blocks", "Blocks run in any order, and cannot wait for each other.");
  row("Thread block", size_text(launch.block) + " threads",
      "A block's threads run in warps of 32, and can share memory.");
  if (launch.tiling.halo != Size{})
    row("Halo", fmt::format("{} px across, {} down", launch.tiling.halo.width, launch.tiling.halo.height),
        "What a block reads beyond its own pixels, on each side.");
  if (!launch.figures) {
    row("Shared memory", bytes_text(launch.shared_bytes + launch.declared_shared_bytes),
        "For each block: what the kernel declares, and what the launch asks for.");
    paragraph("This launch is only planned. Registers and occupancy come from a GPU.");
    return;
  }
  const KernelFigures& figures = *launch.figures;
  row("Registers", fmt::format("{} a thread", figures.registers), "As the CUDA runtime reports them.");
  row("Shared memory", bytes_text(figures.shared_bytes), "For each block, as the CUDA runtime reports it.");
  row("Occupancy",
      fmt::format("{:.0f}%, {} blocks at once", 100 * figures.occupancy, figures.resident_blocks),
      "The share of a multiprocessor's warps that can be resident. Spare warps hide the wait for memory, but "
      "more is not always faster.");
}

void draw_passes(const Context& context, const Schedule& schedule, int& pass) {
  if (schedule.passes() == 0) return;
  if (pass < 0 || pass >= schedule.passes()) pass = 0;
  const bool on_gpu = schedule.bands.empty();
  subheading(context, on_gpu ? "Launches" : "Passes");
  ImGui::PushStyleVar(ImGuiStyleVar_ButtonTextAlign, {0, 0.5F});
  for (int i = 0; i < schedule.passes(); ++i) {
    const std::string name =
        fmt::format("{}  {}", i + 1, on_gpu ? schedule.launches[i].kernel : schedule.bands[i].rows.pass);
    if (button(context, name.c_str(), "Show how this one divides the work", i == pass, -1)) pass = i;
  }
  ImGui::PopStyleVar();
  if (on_gpu) {
    draw_figures(context, schedule.launches[pass]);
  } else {
    draw_figures(schedule.bands[pass]);
  }
}

// Sliders for the block's shape. When one side grows, the other shrinks to what CUDA allows.
std::optional<Size> pick_block(const Context& context, Size block) {
  std::optional<Size> picked;
  const auto side = [&](const char* name, int Size::* own, int Size::* other) {
    constexpr float steps = 10;  // doublings from 1 thread to the most
    text(name, colour::quiet_text);
    ImGui::SameLine(em(4.2F));
    float share = std::log2(static_cast<float>(block.*own)) / steps;
    const bool dragged = track_slider(name, share, ImGui::GetContentRegionAvail().x - em(2.8F));
    context.mark(name);
    tooltip(context, "Threads along this side of a block, which holds at most 1024");
    align_right(width_of(std::to_string(block.*own)));
    text(std::to_string(block.*own));
    const int wanted = 1 << std::lround(share * steps);
    if (!dragged || wanted == block.*own) return;
    Size changed = block;
    changed.*own = wanted;
    changed.*other = std::min(block.*other, max_block_threads / wanted);
    picked = changed;
  };
  side("Width", &Size::width, &Size::height);
  side("Height", &Size::height, &Size::width);
  return picked;
}

// Draws one trial's row, and returns whether it was clicked.
bool draw_trial(const Context& context, const BlockTrial& trial, double fastest, double slowest,
                bool is_current) {
  const std::string name = size_text(trial.block);
  const bool clicked =
      ImGui::InvisibleButton(name.c_str(), {std::max(ImGui::GetContentRegionAvail().x, 1.0F), em(1.3F)});
  Rect row = last_item();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (is_current || ImGui::IsItemHovered()) list.AddRectFilled(row.min, row.max, colour::control, em(0.2F));
  tooltip(context, trial.problem.empty() ? "Use this shape" : trial.problem);
  const float middle = row.centre().y;
  text_at({row.cut_left(em(4)).min.x + em(0.2F), middle}, {0, 0.5F}, name,
          is_current ? colour::accent : colour::text);
  if (!trial.problem.empty()) {
    text_at({row.min.x, middle}, {0, 0.5F}, "cannot run", colour::quiet_text);
    return false;
  }
  text_at({row.cut_right(em(3)).max.x - em(0.2F), middle}, {1, 0.5F},
          fmt::format("{:.0f}%", 100 * trial.occupancy), colour::text);
  text_at({row.cut_right(em(4)).max.x, middle}, {1, 0.5F}, format_duration(trial.milliseconds), colour::text);
  const float reach = std::max(row.width() * static_cast<float>(trial.milliseconds / slowest), 1.0F);
  list.AddRectFilled({row.min.x, middle - em(0.3F)}, {row.min.x + reach, middle + em(0.3F)},
                     trial.milliseconds == fastest ? colour::good : with_alpha(colour::quiet_text, 0.6));
  return clicked;
}

std::optional<Size> draw_trials(const Context& context, const ScheduleFacts& facts, Size block) {
  if (facts.trials.empty()) return std::nullopt;
  double slowest = 1e-9;
  double fastest = std::numeric_limits<double>::infinity();
  for (const BlockTrial& trial : facts.trials) {
    if (!trial.problem.empty()) continue;
    fastest = std::min(fastest, trial.milliseconds);
    slowest = std::max(slowest, trial.milliseconds);
  }
  const Rect titles = take_row(ImGui::GetTextLineHeight());
  text_at(titles.min + vec(em(0.2F), 0), {0, 0}, "block", colour::quiet_text);
  text_at(titles.min + vec(em(4), 0), {0, 0}, "time", colour::quiet_text);
  text_at({titles.max.x - em(0.2F), titles.min.y}, {1, 0}, "occupancy", colour::quiet_text);
  std::optional<Size> picked;
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  for (const BlockTrial& trial : facts.trials) {
    if (draw_trial(context, trial, fastest, slowest, trial.block == block)) picked = trial.block;
  }
  ImGui::PopStyleVar();
  ImGui::Spacing();
  if (!facts.machine.empty()) paragraph(fmt::format("Measured on {}.", facts.machine));
  return picked;
}

ScheduleRequest draw_block_controls(const Context& context, const ScheduleFacts& facts) {
  Size block = facts.block;
  if (block == Size{})
    block = facts.schedule.launches.empty() ? Size{32, 8} : facts.schedule.launches.front().block;
  subheading(context, "Thread block shape");
  ScheduleRequest request{.block = pick_block(context, block)};
  if (button(context, "Default shape", "The shape that this variant was written for", facts.block == Size{}))
    request.block = Size{};
  ImGui::SameLine();
  ImGui::BeginDisabled(facts.sweeping || !facts.unavailable_reason.empty());
  request.sweep = button(
      context, facts.sweeping ? "Sweeping…" : "Sweep shapes",
      facts.unavailable_reason.empty() ? "Time a dozen shapes on this picture" : facts.unavailable_reason);
  ImGui::EndDisabled();
  if (const std::optional<Size> adopted = draw_trials(context, facts, block)) request.block = adopted;
  return request;
}

}  // namespace

ScheduleRequest draw_schedule(const Context& context, const ScheduleFacts& facts, ScheduleView& view) {
  ImGui::AlignTextToFramePadding();
  heading(context, facts.variant);
  align_right(buttons_width({"Source"}));
  toggle(context, "Source", view.source_open, "The code that this variant runs");
  paragraph(facts.notes.summary, colour::text);
  if (!facts.unavailable_reason.empty())
    paragraph(fmt::format("It cannot run here: {}.", facts.unavailable_reason));
  draw_passes(context, facts.schedule, view.pass);
  return facts.takes_block ? draw_block_controls(context, facts) : ScheduleRequest{};
}

}  // namespace ks::ui

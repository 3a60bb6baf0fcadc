#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/panels/panels.h"
#include "ui/panels/timeline.h"
#include "ui/widgets/plot.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

constexpr std::size_t most_runs_drawn = 200;
constexpr std::size_t least_runs_on_axis = 30;

std::string describe(const TimedRun& run) {
  return fmt::format("{} {}{}{}", run.operation, run.variant, run.flags.empty() ? "" : " ", run.flags);
}

void draw_timing_buttons(Context& context, std::span<const TimedRun> latest) {
  std::optional<Baseline>& baseline = context.interaction.baseline;
  align_buttons_right({"Repeat", "Pause", "Pin"});
  ImGui::BeginDisabled(context.controls.tracking());
  toggle(context, "Repeat", context.controls.repeat, "Run again and again, for a steady median");
  ImGui::EndDisabled();
  ImGui::SameLine();
  toggle(context, "Pause", context.controls.timings_paused, "Hold the graph still");
  ImGui::SameLine();
  if (button(context, "Pin", "Keep these medians as a baseline, to compare other settings with",
             baseline.has_value())) {
    if (baseline || latest.empty()) {
      baseline.reset();
    } else {
      baseline = {describe(latest.back()), spread_over(latest, &Timing::compute).median,
                  spread_over(latest, &Timing::total).median};
    }
  }
}

void draw_table(const Context& context, const Rect& area, std::span<const TimedRun> latest) {
  ImGui::PushFont(context.fonts.small_font);
  const float line = std::min(em(1.3F), std::floor(area.height() / (latest.back().on_gpu ? 8.0F : 7.0F)));
  float y = area.min.y;
  const auto figures = [&](const std::string& median, const std::string& p95, ImU32 colour) {
    text_at({area.max.x - em(3.8F), y}, {1, 0}, median, colour);
    text_at({area.max.x, y}, {1, 0}, p95, colour);
    y += line;
  };
  text_at({area.min.x, y}, {0, 0}, fmt::format("{} {}", latest.size(), latest.size() == 1 ? "run" : "runs"),
          colour::quiet_text);
  figures("median", "95%", colour::quiet_text);
  for (const Phase& phase : phases) {
    const bool is_first_run_only = phase.time == &Timing::load || phase.time == &Timing::allocate;
    if (is_first_run_only || (phase.time == &Timing::launch && !latest.back().on_gpu)) continue;
    ImGui::SetCursorScreenPos({area.min.x, y});
    legend_entry(packed(phase.colour), phase.name);
    tooltip(context, phase.help);
    const Spread spread = spread_over(latest, phase.time);
    figures(format_duration(spread.median), format_duration(spread.p95), colour::text);
  }
  const double compute = spread_over(latest, &Timing::compute).median;
  if (const std::optional<Baseline>& baseline = context.interaction.baseline;
      baseline && compute > 0 && baseline->compute > 0) {
    const double ratio = baseline->compute / compute;
    text_at({area.min.x, y}, {0, 0}, "against the pin", colour::quiet_text);
    figures("",
            fmt::format("{:.{}f}× {}", std::max(ratio, 1 / ratio), ratio < 10 && ratio > 0.1 ? 2 : 0,
                        ratio >= 1 ? "faster" : "slower"),
            colour::highlight);
  }
  if (context.scene.machine.gpu_total_megabytes > 0) {
    ImGui::SetCursorScreenPos({area.min.x, y});
    text("GPU memory", colour::quiet_text);
    tooltip(context,
            fmt::format("In use by all programs, of {:.0f} MB", context.scene.machine.gpu_total_megabytes));
    figures("", fmt::format("{:.0f} MB", context.scene.machine.gpu_used_megabytes), colour::text);
  }
  ImGui::PopFont();
}

void draw_run_tooltip(const TimedRun& run) {
  ImGui::BeginTooltip();
  text(describe(run));
  text(fmt::format("frame {}, {} × {} px", run.frame, run.size.width, run.size.height), colour::quiet_text);
  for (const Phase& phase : phases) {
    if (const double time = run.timing.*phase.time; time > 0)
      legend_entry(packed(phase.colour), fmt::format("{} {}", phase.name, format_duration(time)));
  }
  if (run.timing.disturbed) text("Faded, because other work was running meanwhile", colour::quiet_text);
  text("Click for its timeline", colour::quiet_text);
  ImGui::EndTooltip();
}

void draw_graph(Context& context, const Rect& area, std::span<const TimedRun> runs, std::size_t first) {
  const std::optional<Baseline>& baseline = context.interaction.baseline;
  const double top = 1.25 * std::max({time_to_fit(runs), baseline ? baseline->total : 0, 0.001});
  const auto start = static_cast<double>(first + 1);
  const std::string& machine =
      runs.back().on_gpu ? context.scene.machine.gpu_name : context.scene.machine.cpu_name;
  const bool mixed = std::ranges::count(runs, runs.back().on_gpu, &TimedRun::on_gpu) < std::ssize(runs);
  const Plot plot(
      context, area,
      {shortened((mixed ? "run, the latest on " : "run, on ") + machine, area.width() - em(3)), start - 0.5,
       start - 0.5 + static_cast<double>(std::max(runs.size(), least_runs_on_axis)), false, 1},
      {"time (ms)", 0, top});
  context.mark("first run", {plot.at(start - 0.5, top), plot.at(start + 0.5, 0)});
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const double x = start + static_cast<double>(i);
    if (i > 0 && !runs[i].same_settings(runs[i - 1])) {
      plot.upright_line(x - 0.5,
                        runs[i].variant == runs[i - 1].variant ? colour::control_hovered : colour::text);
    }
    double below = 0;
    for (const Phase& phase : phases) {
      const double time = runs[i].timing.*phase.time;
      plot.bar(x, below, below + time, packed(phase.colour, runs[i].timing.disturbed ? 130 : 255));
      below += time;
    }
    if (below > top) plot.cut_mark(x);
  }
  if (baseline) {
    const float y = plot.at(start, baseline->total).y;
    Plot::dashes({plot.area().min.x, y}, {plot.area().max.x, y}, colour::highlight);
  }
  if (const std::optional<double> x = plot.hovered_x()) {
    const auto index = static_cast<std::size_t>(std::max(0.0, std::round(*x - start)));
    if (index >= runs.size()) return;
    draw_run_tooltip(runs[index]);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) context.interaction.opened_run = runs[index];
  }
}

void draw_opened_run(Context& context, const TimedRun& run) {
  align_buttons_right({"All runs"});
  const bool closes = button(context, "All runs", "Back to the graph");
  Rect area = remaining_area();
  const std::string caption =
      fmt::format("{}, frame {}, {} × {} px: {} in all", describe(run), run.frame, run.size.width,
                  run.size.height, format_duration(run.timing.total()));
  text_at(area.min, {0, 0}, shortened(caption, area.width()), colour::quiet_text, context.fonts.small_font);
  area.min.y += em(1.3F);
  draw_timeline(context, area, run);
  if (closes) context.interaction.opened_run.reset();
}

}  // namespace

void draw_timing_strip(const Context& context, Rect area) {
  const std::span<const TimedRun> latest = with_latest_settings(context.scene.runs);
  if (latest.empty() || latest.back().operation != context.controls.shown().operation().name ||
      area.width() < em(16))
    return;
  const Rect label = area.cut_right(em(11));
  text_at({label.max.x, label.centre().y}, {1, 0.5F},
          fmt::format("compute, median {}", format_duration(spread_over(latest, &Timing::compute).median)),
          colour::quiet_text, context.fonts.small_font);
  const float step = em(0.25F);
  constexpr std::size_t most_bars = 60;
  const std::span<const TimedRun> runs =
      latest.last(std::min({latest.size(), most_bars, static_cast<std::size_t>(area.width() / step)}));
  const double top = 1.25 * std::max(spread_over(runs, &Timing::compute).p95, 1e-6);
  float x = area.max.x - step * static_cast<float>(runs.size());
  for (const TimedRun& run : runs) {
    const float height =
        std::max(area.height() * static_cast<float>(std::min(run.timing.compute / top, 1.0)), 1.0F);
    ImGui::GetWindowDrawList()->AddRectFilled({x, std::round(area.max.y - height)},
                                              {x + step - 1, area.max.y},
                                              faded(colour::accent, run.timing.disturbed ? 0.5F : 1));
    x += step;
  }
}

void draw_timing(Context& context) {
  if (context.interaction.opened_run) {
    draw_opened_run(context, *context.interaction.opened_run);
    return;
  }
  const std::span<const TimedRun> all = context.scene.runs;
  const std::span<const TimedRun> runs = all.last(std::min(all.size(), most_runs_drawn));
  const std::span<const TimedRun> latest = with_latest_settings(runs);
  draw_timing_buttons(context, latest);
  Rect area = remaining_area();
  if (context.controls.tracking() &&
      (runs.empty() || runs.back().operation != context.controls.shown().operation().name)) {
    message_in(area, "Each tracked frame's time appears here.");
    return;
  }
  if (runs.empty()) {
    message_in(area, "Each run's time appears here. Move a slider, play a clip, or press Repeat.");
    return;
  }
  draw_table(context, area.cut_right(em(12.2F)), latest);
  if (const std::optional<Baseline>& baseline = context.interaction.baseline) {
    text_at({area.max.x - em(0.7F), area.min.y}, {1, 0},
            shortened("pinned: " + baseline->label, area.width() - em(4)), colour::highlight,
            context.fonts.small_font);
  }
  draw_graph(context, area, runs, all.size() - runs.size());
}

}  // namespace ks::ui

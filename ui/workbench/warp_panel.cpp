// Steps through the pinned pixel's warp.

#include <fmt/core.h>

#include <set>
#include <utility>

#include "ui/shell/imgui_version.h"
#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench_view.h"

namespace ks::ui {
namespace {

using workbench::Access;
using workbench::Trace;
using workbench::TracedAccess;

bool is_own(const Trace& trace, const TracedAccess& access) {
  return (access.lanes >> trace.lane() & 1) != 0;
}

void add_written_pixels(std::vector<Point>& pixels, const workbench::ArrayInfo& array,
                        const TracedAccess& access) {
  if (array.name != "out" || array.row_pixels == 0 || access.access == Access::load) return;
  for (int lane = 0; lane < workbench::warp_size; ++lane) {
    if ((access.lanes >> lane & 1) != 0) pixels.push_back(pixel_at(array, access.offsets[lane]));
  }
}

// A value in shared memory counts as the input's pixel that its writer read last.
void find_pixels(WarpView& view) {
  const Trace& trace = *view.trace;
  const auto input = std::ranges::find_if(trace.arrays, [](const workbench::ArrayInfo& each) {
    return each.row_pixels != 0 && each.name == "in";
  });
  std::map<std::pair<std::size_t, std::int64_t>, std::int64_t> sources;
  std::set<std::int64_t> read;
  std::size_t applied = 0;
  view.written_pixels.clear();
  for (const workbench::TraceStep& step : trace.steps) {
    for (const TracedAccess& access : step.accesses) {
      const workbench::ArrayInfo& array = trace.arrays[access.array];
      const std::int64_t own = access.offsets[trace.lane()];
      if (access.access == Access::load && is_own(trace, access)) {
        if (input != trace.arrays.end() && &array == &*input) read.insert(own);
        if (const auto source = sources.find({access.array, own});
            source != sources.end() && source->second >= 0)
          read.insert(source->second);
      }
      add_written_pixels(view.written_pixels, array, access);
    }
    for (; applied < step.shared_writes; ++applied) {
      const workbench::SharedWrite& write = trace.shared_writes[applied];
      sources[{write.array, write.offset}] = write.input_offset;
    }
  }
  view.read_pixels.clear();
  for (const std::int64_t offset : read) {
    if (input != trace.arrays.end()) view.read_pixels.push_back(pixel_at(*input, offset));
  }
}

// Another pixel of the same kernel opens at the same step, so that warps can be compared.
void take_trace(WarpView& view, const std::shared_ptr<const Trace>& trace) {
  const std::vector<workbench::TraceStep>& steps = trace->steps;
  const bool keeps_step =
      view.trace && view.step < steps.size() && steps[view.step].line == view.trace->steps[view.step].line;
  const int line = std::exchange(view.wanted_line, 0);
  auto first = std::ranges::find_if(steps, [&](const workbench::TraceStep& step) {
    return std::ranges::any_of(step.accesses, &TracedAccess::faulty);
  });
  if (first == steps.end())
    first = std::ranges::find_if(
        steps, [&](const workbench::TraceStep& step) { return step.line == line && !step.accesses.empty(); });
  if (first == steps.end()) first = std::ranges::find(steps, line, &workbench::TraceStep::line);
  if (first == steps.end() && !keeps_step)
    first =
        std::ranges::find_if(steps, [](const workbench::TraceStep& step) { return !step.accesses.empty(); });
  if (first != steps.end() || !keeps_step) {
    view.step = first == steps.end() ? 0 : first - steps.begin();
    view.access = 0;
  }
  view.trace = trace;
  view.tile.reset();
  find_pixels(view);
}

void go_to_step(const Context& context, std::ptrdiff_t step, std::size_t access = 0) {
  WorkbenchView& view = workbench_view(context);
  const std::vector<workbench::TraceStep>& steps = view.warp.trace->steps;
  view.warp.step = std::clamp<std::ptrdiff_t>(step, 0, std::ssize(steps) - 1);
  view.warp.access = access;
  view.editor.go_to_line(steps[view.warp.step].line, false);
}

void go_to_next_access(const Context& context, const WarpView& view) {
  const std::vector<workbench::TraceStep>& steps = view.trace->steps;
  const auto here = static_cast<std::ptrdiff_t>(view.step);
  if (view.access + 1 < steps[view.step].accesses.size()) return go_to_step(context, here, view.access + 1);
  const auto next = std::find_if(steps.begin() + here + 1, steps.end(),
                                 [](const workbench::TraceStep& step) { return !step.accesses.empty(); });
  if (next != steps.end()) go_to_step(context, next - steps.begin());
}

void draw_warp_title(Context& context, WarpView& view) {
  const Trace& trace = *view.trace;
  const float buttons = buttons_width({"Reads", "Zoom", "×"});
  ImGui::AlignTextToFramePadding();
  heading(context, fmt::format("Warp {}", trace.warp()));
  ImGui::SameLine();
  const std::string whose = fmt::format("of block {} in {}. Lane {} is thread {}{}.",
                                        trace.pass.grid.place_text(trace.thread.block), trace.pass.kernel,
                                        trace.lane(), trace.pass.block.place_text(trace.thread.thread),
                                        context.view.pinned_pixel ? ", which wrote this pixel" : "");
  text(shortened(whose, ImGui::GetContentRegionAvail().x - buttons - em(0.5F)), colour::quiet_text);
  tooltip(context, fmt::format("{}\nThe grid has {} blocks of {} threads.", whose, trace.pass.grid.text(),
                               trace.pass.block.text()));
  align_right(buttons);
  toggle(context, "Reads", view.lists_reads, "List all that the pixel's thread has read");
  ImGui::SameLine();
  Viewport& viewport = context.view.viewport;
  if (button(context, "Zoom", "Look closely at this block's pixels", viewport.span > 0) &&
      (context.view.pinned_pixel || !view.read_pixels.empty())) {
    const Region block = context.scene.kernel.block_pixels.value_or(Region{});
    const Point size = block.to - block.from;
    const bool is_compact = context.view.pinned_pixel && std::max(size.x, size.y) < 64;
    const Point own = context.view.pinned_pixel ? *context.view.pinned_pixel : view.read_pixels.front();
    viewport = viewport.span > 0
                   ? Viewport{.picture = viewport.picture}
                   : Viewport{.centre = (is_compact ? block.from + size * 0.5 : own) + Point{0.5, 0.5},
                              .span = is_compact ? std::max(size.x, size.y) + 12 : 72,
                              .picture = viewport.picture};
  }
  ImGui::SameLine();
  if (button(context, "×", "Let go of the warp (Esc)")) {
    context.view.pinned_pixel.reset();
    context.controls.followed_thread.reset();
  }
}

void draw_stepper(const Context& context, const WarpView& view) {
  const auto step = static_cast<std::ptrdiff_t>(view.step);
  const std::ptrdiff_t last = std::ssize(view.trace->steps) - 1;
  const bool has_arrows = !context.scene.is_clip() && !ImGui::GetIO().WantTextInput &&
                          !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (context.is_figure)
    return text(fmt::format("line {}, step {} of {}", view.trace->steps[view.step].line, step + 1, last + 1),
                colour::quiet_text);
  if (button(context, "Back", "The line before (←)") ||
      (has_arrows && imgui::key_pressed(GLFW_KEY_LEFT, true)))
    go_to_step(context, step - 1);
  ImGui::SameLine();
  if (button(context, "Step", "The next line that the warp runs (→)", true) ||
      (has_arrows && imgui::key_pressed(GLFW_KEY_RIGHT, true)))
    go_to_step(context, step + 1);
  ImGui::SameLine();
  if (button(context, "Next access", "The warp's next request to memory")) go_to_next_access(context, view);
  ImGui::SameLine(0, em(0.8F));
  float share = static_cast<float>(step) / static_cast<float>(std::max<std::ptrdiff_t>(last, 1));
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() + em(0.25F));
  const bool has_room_for_line = ImGui::GetContentRegionAvail().x > em(14);
  if (track_slider("steps", share,
                   std::max(ImGui::GetContentRegionAvail().x - em(has_room_for_line ? 11 : 5.5F), em(2))))
    go_to_step(context, std::lround(share * static_cast<float>(last)));
  context.mark("steps");
  const Rect slider = last_item();
  tooltip(context, view.trace->is_cut ? "The warp goes on after the last step, but no more are kept"
                                      : "Drag through the warp's whole run");
  text_at(
      {remaining_area().max.x, slider.centre().y}, {1, 0.5F},
      fmt::format("{}{} of {}{}",
                  has_room_for_line ? fmt::format("line {}, step ", view.trace->steps[view.step].line) : "",
                  view.step + 1, last + 1, view.trace->is_cut ? "+" : ""),
      colour::quiet_text);
}

void draw_reads(const Context& context, const WarpView& view) {
  const Trace& trace = *view.trace;
  std::vector<std::pair<std::size_t, std::size_t>> reads;
  for (std::size_t step = 0; step < trace.steps.size(); ++step) {
    for (std::size_t i = 0; i < trace.steps[step].accesses.size(); ++i) {
      if (const TracedAccess& access = trace.steps[step].accesses[i];
          access.access != Access::store && is_own(trace, access))
        reads.emplace_back(step, i);
    }
  }
  if (reads.empty()) paragraph("This thread reads no memory.");
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(reads.size()));
  while (visible.Step()) {
    for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
      const auto [step, index] = reads[row];
      const Rect line = remaining_area();
      ImGui::PushID(row);
      if (ImGui::Selectable("", step == view.step && index == view.access))
        go_to_step(context, static_cast<std::ptrdiff_t>(step), index);
      ImGui::PopID();
      const TracedAccess& access = trace.steps[step].accesses[index];
      text_at(line.min, {0, 0}, shortened(describe_lane(trace, access, trace.lane()), line.width()),
              (access.faulty >> trace.lane() & 1) != 0 ? colour::bad : colour::text);
    }
  }
}

std::string_view why_no_warp(const Context& context) {
  const KernelState& kernel = context.scene.kernel;
  if (kernel.checking || kernel.tracing) return "Following the warp…";
  if (!kernel.check.report || kernel.check.report->stopped)
    return "The kernel does not run to its end, so no warp can be followed.";
  if (!context.view.pinned_pixel) return "The kernel no longer has that thread.";
  return "No thread writes this pixel. Click another one of the result.";
}

}  // namespace

std::string describe_lane(const Trace& trace, const TracedAccess& access, int lane) {
  const workbench::ArrayInfo& array = trace.arrays[access.array];
  std::string words = array.element_at(access.offsets[lane]);
  words += (access.faulty >> lane & 1) != 0 ? " is out of bounds or misaligned"
                                            : " = " + array.value_text(access.values[lane]);
  if (array.row_pixels == 0) return words;
  const Point pixel = pixel_at(array, access.offsets[lane]);
  return fmt::format("{}, at x {}, y {}", words, pixel.x, pixel.y);
}

void draw_warp_panel(Context& context) {
  WarpView& view = workbench_view(context).warp;
  const std::shared_ptr<const Trace>& trace = context.scene.kernel.trace;
  if (!trace || trace->steps.empty()) return message_in(remaining_area(), why_no_warp(context));
  if (trace != view.trace) {
    take_trace(view, trace);
    if (!workbench_view(context).editor.has_focus())
      go_to_step(context, static_cast<std::ptrdiff_t>(view.step), view.access);
  }
  draw_warp_title(context, view);
  draw_stepper(context, view);
  Rect area = remaining_area();
  area.cut_top(em(0.3F));
  if (view.lists_reads) {
    panel("reads", area.cut_right(std::min(em(17), 0.45F * area.width())), {em(0.6F), 0}, 0,
          [&] { draw_reads(context, view); });
  } else if (has_tile(*trace)) {
    draw_tile(context, view, area.cut_right(std::min(1.1F * area.height(), 0.36F * area.width())));
    area.cut_right(em(0.9F));
  }
  draw_request(context, view, area);
}

}  // namespace ks::ui

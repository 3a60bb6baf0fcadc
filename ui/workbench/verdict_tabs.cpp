// The exercise's task and check, and the times on the GPU.

#include <fmt/core.h>

#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench_view.h"

namespace ks::ui {
namespace {

void draw_tick_or_cross(bool passed) {
  const float side = ImGui::GetTextLineHeight();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const auto stroke = [&](ImVec2 from, ImVec2 to) {
    ImGui::GetWindowDrawList()->AddLine(corner + from * side, corner + to * side,
                                        passed ? colour::good : colour::bad, side / 8);
  };
  stroke(passed ? ImVec2{0.15F, 0.55F} : ImVec2{0.2F, 0.25F},
         passed ? ImVec2{0.4F, 0.8F} : ImVec2{0.75F, 0.8F});
  stroke(passed ? ImVec2{0.4F, 0.8F} : ImVec2{0.2F, 0.8F},
         passed ? ImVec2{0.85F, 0.25F} : ImVec2{0.75F, 0.25F});
  ImGui::Dummy({side, side});
  ImGui::SameLine();
}

void draw_time_bars(const Context& context, const workbench::GpuTimes& times) {
  const double longest =
      std::ranges::max(times.rows, {}, &workbench::GpuTimes::Row::milliseconds).milliseconds;
  for (const workbench::GpuTimes::Row& row : times.rows) {
    Rect line = remaining_area().cut_top(ImGui::GetTextLineHeight());
    const bool is_own = &row == &times.rows.front();
    ImGui::Dummy(line.size());
    const Rect label = line.cut_left(0.36F * line.width());
    text_at(label.min, {0, 0}, shortened(row.name, label.width()), is_own ? colour::text : colour::quiet_text,
            is_own ? context.fonts.bold : nullptr);
    line.cut_right(em(4.5F));
    const Rect bar = line.cut_left(
        std::max(static_cast<float>(row.milliseconds / std::max(longest, 1e-9)) * line.width(), 1.0F));
    ImGui::GetWindowDrawList()->AddRectFilled(
        bar.min + vec(0, em(0.15F)), bar.max - vec(0, em(0.1F)),
        is_own ? ImU32{colour::accent} : faded(colour::quiet_text, 0.5F));
    text_at({bar.max.x + em(0.4F), bar.min.y}, {0, 0}, format_duration(row.milliseconds), colour::text);
  }
}

}  // namespace

void draw_task(Context& context) {
  const KernelState& kernel = context.scene.kernel;
  if (!kernel.exercise_problem.empty()) paragraph(kernel.exercise_problem, colour::bad);
  if (!kernel.exercise) return;
  ImGui::AlignTextToFramePadding();
  heading(context, shortened(kernel.exercise->title, ImGui::GetContentRegionAvail().x - em(10)));
  if (kernel.verdict || kernel.grading) {
    ImGui::SameLine(0, em(0.8F));
    const bool passed = kernel.verdict && kernel.verdict->passed();
    kernel.grading ? text("Checking…", colour::quiet_text)
                   : text(passed ? "Solved" : "Not yet", passed ? colour::good : colour::bad);
  }
  align_right(buttons_width({"Check"}));
  if (button(context, "Check", "Run your kernel at several sizes, and hold it against the task", true))
    context.actions.emplace_back(Request::check_answer);
  for (std::size_t i = 0; kernel.verdict && i < kernel.verdict->checks.size(); ++i) {
    const workbench::Verdict::Check& check = kernel.verdict->checks[i];
    draw_tick_or_cross(check.passed);
    ImGui::BeginGroup();
    text(check.value ? fmt::format("{}: yours is {:.3g}", check.title, *check.value) : check.title);
    if (!check.passed && !check.value && !check.detail.empty()) small_paragraph(context, check.detail);
    ImGui::EndGroup();
    if (i == 0 && !check.passed) break;  // the others cannot be told
  }
  paragraph(kernel.exercise->task, kernel.verdict ? colour::quiet_text : colour::text);
}

void draw_gpu_times(Context& context) {
  const KernelState& kernel = context.scene.kernel;
  if (kernel.why_no_gpu != "") {
    paragraph(kernel.why_no_gpu
                  ? fmt::format("The kernel cannot be timed here: {}. All else works in the simulator.",
                                *kernel.why_no_gpu)
                  : "Looking for a GPU…");
    return;
  }
  if (kernel.gpu_times) {
    draw_time_bars(context, *kernel.gpu_times);
    const workbench::Agreement& agreement = kernel.gpu_times->with_simulator;
    small_paragraph(context,
                    fmt::format("On {}, with a warm cache and without transfers. {}", kernel.gpu_times->gpu,
                                agreement.values > 0 ? agreement.text() : ""));
    return;
  }
  if (kernel.timing || (kernel.checking && !kernel.is_foreign))
    return paragraph(kernel.timing ? "Timing…" : "The simulator looks at it first.");
  if (!kernel.gpu_problem.empty()) {
    paragraph(kernel.gpu_problem, colour::bad);
  } else {
    paragraph(
        kernel.is_foreign
            ? "This kernel has come with someone's file, so it runs only in the simulator until you ask."
            : "A kernel with errors goes to the GPU only if you ask.");
  }
  if (button(context, "Run on the GPU", "It runs in a process of its own, which is stopped after 10 seconds",
             true))
    context.actions.emplace_back(Request::run_on_gpu);
}

}  // namespace ks::ui

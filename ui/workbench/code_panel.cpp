// Lays out the editor's column.

#include <fmt/core.h>

#include <utility>

#include "ui/panels/panels.h"
#include "ui/widgets/widgets.h"
#include "ui/workbench/workbench_view.h"

namespace ks::ui {
namespace {

bool has_error(const std::vector<workbench::Diagnostic>& diagnostics) {
  return std::ranges::any_of(diagnostics, &workbench::Diagnostic::is_error);
}

std::pair<std::string, ImU32> kernel_status(const Scene& scene) {
  using workbench::Severity;
  const KernelCheck& check = scene.kernel.check;
  if (has_error(scene.draft.diagnostics)) return {"Does not compile; the picture is older", colour::bad};
  if (scene.preview.progress)
    return {fmt::format("Simulating: {:.0f}%", 100 * *scene.preview.progress), colour::quiet_text};
  if (scene.preview.stopped) return {"Stopped; the picture is unfinished", colour::highlight};
  if (scene.controls.playing) return {"Pause to check", colour::quiet_text};
  if (scene.draft.compiling || scene.kernel.checking) return {"Checking…", colour::quiet_text};
  if (has_error(check.diagnostics)) return {"Cannot run", colour::bad};
  if (!check.report) return {"Not checked", colour::quiet_text};
  const auto count = [&](Severity severity) {
    return std::ranges::count(check.report->findings, severity, &workbench::Finding::severity);
  };
  // A racy kernel can give the right picture, so its errors must stand out.
  if (const auto errors = count(Severity::error); errors > 0)
    return {fmt::format("{} error{}", errors, errors == 1 ? "" : "s"), colour::bad};
  if (check.agreement && !check.agreement->holds()) return {"Wrong picture", colour::bad};
  if (const auto slow = count(Severity::slow); slow > 0)
    return {fmt::format("No errors, {} slow", slow), colour::highlight};
  return {"No errors", colour::good};
}

void draw_kernel_toolbar(Context& context) {
  const KernelFile& file = edited_kernel(context);
  const auto draft = context.document.drafts.find(context.controls.current().operation().name);
  const bool is_edited = draft != context.document.drafts.end() && !draft->second.is_in_its_file;
  const bool is_slow =
      context.scene.preview.progress || (context.scene.kernel.checking && context.scene.shown &&
                                         context.scene.shown->input.values() > 1'000'000);
  const float buttons = buttons_width({"Save"}) + (is_slow ? buttons_width({"Stop"}) + em(0.5F) : 0);
  ImGui::AlignTextToFramePadding();
  heading(context, shortened(file.name, 0.35F * ImGui::GetContentRegionAvail().x) + (is_edited ? " *" : ""));
  tooltip(context, file.path.empty()
                       ? "It has no file of its own yet"
                       : file.path.string() + "\nIt is read again whenever another editor saves it.");
  ImGui::SameLine(0, em(0.8F));
  const auto [status, ink] = kernel_status(context.scene);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const std::string words = shortened(status, ImGui::GetContentRegionAvail().x - buttons - em(1.6F));
  const Rect pill{corner + vec(0, em(0.1F)),
                  corner + vec(width_of(words) + em(1.2F), ImGui::GetFrameHeight() - em(0.1F))};
  ImGui::GetWindowDrawList()->AddRectFilled(pill.min, pill.max, faded(ink, 0.18F), pill.height() / 2);
  text_at(pill.centre(), {0.5F, 0.5F}, words, ink);
  ImGui::Dummy(pill.size());
  align_right(buttons);
  if (is_slow && button(context, "Stop", "Stop simulating and checking this picture"))
    context.actions.emplace_back(Request::stop_kernel);
  if (is_slow) ImGui::SameLine(0, em(0.5F));
  if (button(context, "Save", "Save the kernel as a .cu file (Ctrl+S while typing)")) save_kernel(context);
}

// A smaller editor or larger type, as on a projector, would push the finding out of view again.
void seek_finding(const Context& context, WorkbenchView& view, const KernelFile& file) {
  const float room = remaining_area().height() / em(1);
  const bool is_resized = std::exchange(view.editor_room, room) != room;
  if (context.interaction.lesson.is_new_step || is_resized) view.seeks_finding = true;
  if (!context.scene.lesson || view.editor.has_focus()) view.seeks_finding = false;
  const KernelCheck& check = context.scene.kernel.check;
  if (!check.file || check.file->text != file.text || !std::exchange(view.seeks_finding, false)) return;
  if (view.marks.current_line > 0) {
    view.editor.go_to_line(view.marks.current_line, false);
  } else if (!context.controls.follows_warp() && !view.marks.notes.empty()) {
    view.editor.go_to_line(view.marks.notes.front().line, false);
  }
}

void draw_code(Context& context) {
  WorkbenchView& view = workbench_view(context);
  const std::string name = context.controls.current().operation().name;
  KernelFile file = edited_kernel(context);
  if (std::exchange(view.operation, name) != name && view.editor.text() != file.text) {
    view.editor.open(file.text);
    view.marks = {};
  } else if (view.editor.text() != file.text) {
    view.editor.replace_text(file.text);
  }
  update_marks(context, view.marks);
  seek_finding(context, view, file);
  const bool has_changed = view.editor.draw(context, remaining_area(), view.marks, KernelFile::max_bytes);
  context.interaction.types_code = view.editor.has_focus();
  if (!has_changed) return;
  file.text = view.editor.text();
  context.document.drafts[name] = {std::move(file)};
}

void draw_sliders(Context& context, Rect& area) {
  Parameters& parameters = context.controls.current();
  const std::vector<Field>& fields = parameters.operation().fields;
  const std::size_t count = std::min<std::size_t>(fields.size(), 3);  // the rest are under Controls
  if (count == 0) return;
  Rect row = area.cut_bottom(em(3.3F));
  const float width = std::floor(row.width() / static_cast<float>(count));
  for (std::size_t i = 0; i < count; ++i)
    panel(fmt::format("slider {}", i).c_str(), row.cut_left(width), {em(0.7F), em(0.25F)}, no_scrolling,
          [&] { draw_parameter_widget(context, parameters, fields[i]); });
}

bool is_tab_folded(const Context& context) {
  return context.interaction.projector && context.scene.lesson && !workbench_view(context).unfolds_tab;
}

void draw_workbench_tabs(Context& context, bool has_controls) {
  const KernelState& kernel = context.scene.kernel;
  WorkbenchView& view = workbench_view(context);
  const std::string exercise = kernel.exercise ? kernel.exercise->title : "";
  if (std::exchange(view.exercise, exercise) != exercise && !exercise.empty() && !context.scene.lesson)
    view.tab = WorkbenchTab::task;
  const auto offer = [&](WorkbenchTab which, const char* title, bool applies, std::string_view help) {
    if (!applies && view.tab == which) view.tab = WorkbenchTab::findings;
    if (!applies) return;
    const bool is_open = view.tab == which && !is_tab_folded(context);
    if (tab(context, title, is_open, help)) {
      view.tab = which;
      view.unfolds_tab = !is_open;
    }
    ImGui::SameLine();
  };
  offer(WorkbenchTab::findings, "Findings", true, "What is wrong or slow in the kernel");
  offer(WorkbenchTab::task, "Task", !edited_kernel(context).exercise.empty(), "The exercise, and its check");
  offer(WorkbenchTab::gpu, "GPU", true, "The kernel's time on a real GPU");
  offer(WorkbenchTab::printed, "printf", kernel.check.report && !kernel.check.report->printed.empty(),
        "What the kernel has printed");
  offer(WorkbenchTab::controls, "Controls", !has_controls, "The chain, sweeps, comparisons and levels");
  if (view.tab != WorkbenchTab::findings || chosen_finding(context) == nullptr) return ImGui::NewLine();
  align_right(buttons_width({"Mark pixels"}));
  toggle(context, "Mark pixels", view.shows_marks,
         "Tint the pixels of the threads that have the chosen kind of finding");
}

void draw_printed(const Context& context) {
  const std::shared_ptr<const workbench::Report>& report = context.scene.kernel.check.report;
  ImGui::PushFont(context.fonts.code);
  if (report) text(report->printed);
  ImGui::PopFont();
}

}  // namespace

void save_kernel(Context& context) {
  if (const std::filesystem::path& path = edited_kernel(context).path; path.empty()) {
    context.interaction.browser.requested = SaveKernelAs{edited_kernel(context).name};
  } else {
    context.actions.emplace_back(SaveKernel{path});
  }
}

bool are_controls_shown(const Context& context) {
  if (!context.interaction.has_controls_in_tab) return context.shows_controls();
  return workbench_view(context).tab == WorkbenchTab::controls && !is_tab_folded(context);
}

void toggle_controls(Context& context) {
  const bool shows = !are_controls_shown(context);
  if (context.interaction.has_controls_in_tab) {
    workbench_view(context).tab = shows ? WorkbenchTab::controls : WorkbenchTab::findings;
    workbench_view(context).unfolds_tab = shows;
  } else {
    context.shows_controls() = shows;
  }
}

void draw_workbench(Context& context, bool has_controls) {
  Rect area = remaining_area();
  const float margin = em(context.interaction.projector ? 0.1F : 0.3F);
  const float bar = ImGui::GetFrameHeight() + 2 * margin;
  const Rect toolbar = area.cut_top(bar);
  WorkbenchView& view = workbench_view(context);
  const LessonView& lesson = context.interaction.lesson;
  if (lesson.is_new_step) view.unfolds_tab = false;
  if (lesson.pointer.needs(Pointer::Place::controls)) view.unfolds_tab = true;
  const WorkbenchTab shown = view.tab;
  const bool is_tall = shown == WorkbenchTab::controls || shown == WorkbenchTab::task;
  Rect below =
      area.cut_bottom(is_tab_folded(context)
                          ? bar
                          : std::round(std::clamp((is_tall ? 0.42F : 0.29F) * area.height(), em(8), em(20))));
  if (!has_controls && shown != WorkbenchTab::controls) draw_sliders(context, area);
  ImGui::GetWindowDrawList()->AddRectFilled(below.min, {below.max.x, below.min.y + 1}, colour::line);
  panel("kernel", toolbar, {em(0.7F), margin}, no_scrolling, [&] { draw_kernel_toolbar(context); });
  panel("code", area, {0, 0}, no_scrolling, [&] { draw_code(context); });
  panel("tabs", below.cut_top(bar), {em(0.5F), margin}, no_scrolling,
        [&] { draw_workbench_tabs(context, has_controls); });
  if (below.height() < 1) return;
  panel(fmt::format("tab {}", static_cast<int>(shown)).c_str(), below, {em(0.7F), em(0.3F)}, 0, [&] {
    switch (shown) {
      case WorkbenchTab::findings:
        return draw_findings(context);
      case WorkbenchTab::task:
        return draw_task(context);
      case WorkbenchTab::gpu:
        return draw_gpu_times(context);
      case WorkbenchTab::printed:
        return draw_printed(context);
      case WorkbenchTab::controls:
        return draw_controls(context);
    }
  });
}

}  // namespace ks::ui

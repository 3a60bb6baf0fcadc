#include <fmt/format.h>

#include <algorithm>

#include "core/op/variant.h"
#include "ui/panels/panels.h"
#include "ui/pictures/layers.h"
#include "ui/results/result_view.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

std::string original_at(const Scene& scene, int x, int y) {
  if (!scene.shown || !scene.shown->original) return "";
  const View<const float> values = scene.shown->original.view<const float>();
  return values.contains(x, y)
             ? fmt::format("{} as ", fmt::join(std::span(&values(x, y), values.channels), ", "))
             : "";
}

std::string describe_file(const OpenedFile& file) {
  const SourceInfo& info = file.info;
  const std::string name = file.folder.empty()
                               ? shortened(file.path.filename().string(), em(12))
                               : fmt::format("{} of {}: {}", file.place.index + 1, file.place.pictures,
                                             shortened(file.place.name, em(12)));
  std::string chosen;
  if (info.series_names.size() > 1)
    chosen += fmt::format(", series {}", file.reading.selection.series.value_or(0));
  if (info.channel_names.size() > 1)
    chosen += fmt::format(", channel {}", file.reading.selection.channel.value_or(0));
  return fmt::format("{}{}    {} × {} px, {}{}", name, chosen, info.size.width, info.size.height,
                     info.channels == 1 ? "grey" : "colour",
                     info.frames > 1 ? fmt::format(", {} frames", info.frames) : "");
}

std::string describe_device(const Scene& scene) {
  const bool on_gpu = scene.shown && scene.shown->variant->backend.on_gpu;
  return fmt::format("{}, {}", on_gpu ? scene.machine.gpu_name : scene.machine.cpu_name,
                     scene.preview.interop ? "interop" : "host copy");
}

std::string explain_device(const Scene& scene) {
  if (scene.preview.interop) return "Results go from CUDA to OpenGL without leaving the GPU.";
  const std::string start = "Results reach OpenGL through the computer's main memory";
  if (!scene.machine.why_no_gpu.empty())
    return fmt::format("{}. The GPU variants cannot run: {}.", start, scene.machine.why_no_gpu);
  if (!scene.preview.why_no_interop.empty())
    return fmt::format("{}. Interop is off: {}.", start, scene.preview.why_no_interop);
  return start + ", where a CPU variant computes them.";
}

// A confirmation takes the file's place until the next click.
void draw_file_or_confirmation(Context& context, float width) {
  const Scene& scene = context.scene;
  if (scene.notice && scene.notice->only_confirms) {
    text(shortened_inside(scene.notice->text, width), colour::good);
    tooltip(context, scene.notice->text);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) context.actions.emplace_back(Request::dismiss_notice);
    return;
  }
  std::string file = scene.file && !context.controls.shows_start_page ? describe_file(*scene.file) : "";
  if (!scene.opening.empty()) file = fmt::format("Opening {}…", scene.opening);
  text(shortened(file, width), colour::quiet_text);
  if (scene.file) {
    tooltip(context,
            scene.file->path.string() +
                (scene.file->folder.empty() ? "" : "\nPage Down and Page Up step through the folder."));
  }
}

}  // namespace

std::string describe_hovered(const Context& context) {
  if (!context.interaction.hovered) return "";
  const int x = static_cast<int>(context.interaction.hovered->x);
  const int y = static_cast<int>(context.interaction.hovered->y);
  const std::string input = fmt::format("x {}  y {}    {}{}", x, y, original_at(context.scene, x, y),
                                        values_at(context.surfaces.input, x, y));
  const auto result = shown_view(context);
  const std::string output = result ? result->describe_pixel(context, x, y) : "";
  return output.empty() ? input : fmt::format("{} → {}", input, output);
}

void draw_status_overlay(const Context& context, const Rect& area, const std::string& hovered) {
  const Scene& scene = context.scene;
  std::string words =
      ImGui::GetTime() < context.interaction.flash_until ? context.interaction.flash : hovered;
  if (words.empty() && scene.notice && scene.notice->only_confirms) words = scene.notice->text;
  if (scene.exporting) words = fmt::format("Writing {}…", scene.exporting->name);
  if (words.empty()) return;
  words = shortened_inside(words, area.width() - em(2));
  const Rect box{area.max - vec(width_of(words) + em(1), em(1.5F)), area.max};
  ImDrawList& canvas = *ImGui::GetForegroundDrawList();
  canvas.AddRectFilled(box.min, box.max, colour::panel);
  canvas.AddText(box.min + vec(em(0.5F), em(0.25F)), colour::text, words.c_str());
}

void draw_status_bar(Context& context, const std::string& hovered) {
  const Scene& scene = context.scene;
  const Rect bar = remaining_area();
  draw_file_or_confirmation(context, bar.width() * 0.33F);

  ImGui::SameLine(bar.width() * 0.36F);
  if (scene.exporting) {
    text(fmt::format("Writing {}: {:.0f} %", shortened(scene.exporting->name, em(10)),
                     100 * scene.exporting->done));
    ImGui::SameLine();
    if (ImGui::SmallButton("Cancel")) context.actions.emplace_back(Request::cancel_export);
    tooltip(context, "Stop, and leave any older file as it was");
  } else if (!scene.opening.empty()) {
    if (ImGui::SmallButton("Cancel")) context.actions.emplace_back(Request::cancel_opening);
    context.mark("cancel opening");
    tooltip(context, "Stop opening it (Esc)");
  } else {
    text(hovered.empty() ||
                 (!context.interaction.flash.empty() && ImGui::GetTime() < context.interaction.flash_until)
             ? context.interaction.flash
             : hovered);
  }

  const std::string device = describe_device(scene);
  const float time_width = em(5.5F);
  align_right(width_of(device) + time_width);
  text(device, scene.preview.interop ? colour::good : colour::quiet_text);
  context.mark("device");
  tooltip(context, explain_device(scene));
  if (!scene.runs.empty() && !context.controls.shows_start_page &&
      scene.runs.back().operation == context.controls.shown().operation().name) {
    const std::string time = format_duration(scene.runs.back().timing.compute);
    align_right(width_of(time));
    text(time);
    tooltip(context, "The computing time of the last run");
  }
}

}  // namespace ks::ui

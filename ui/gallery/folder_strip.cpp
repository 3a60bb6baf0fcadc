#include <fmt/core.h>

#include "ui/gallery/gallery.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

bool has_folder_strip(const Scene& scene) {
  const std::optional<OpenedFile>& file = scene.file;
  // The frames of a DICOM series, or of a folder's second channel, are not its files in their order.
  return file && !file->data_set.empty() && !scene.controls.tracking() &&
         (file->folder_pictures || file->reading.selection == Selection{});
}

// The strip has as many pictures as fit, in pages that overlap by one at each end, so that it holds still
// while a picture is chosen from it.
void draw_folder_strip(Context& context) {
  if (!context.scene.file) return;
  const OpenedFile& file = *context.scene.file;
  const std::vector<std::string>* names = file.folder_pictures.get();
  const int count = names != nullptr ? static_cast<int>(names->size()) : file.info.frames;
  const int shown = names != nullptr ? static_cast<int>(file.place.index) : context.controls.frame;
  Rect area = remaining_area();
  const float step = std::round(1.3F * area.height());
  const int fitting = std::max(static_cast<int>(area.width() / step), 3);
  const int page = fitting - 2;
  const int first = std::clamp(shown / page * page - 1, 0, std::max(count - fitting, 0));
  for (int i = first; i < std::min(first + fitting, count); ++i) {
    const Rect cell = area.cut_left(step).inset(em(0.15F));
    ImGui::SetCursorScreenPos(cell.min);
    const std::string name = names != nullptr ? (*names)[i] : fmt::format("frame {}", i);
    ImGui::PushID(i);
    const bool chosen = ImGui::InvisibleButton("picture", cell.size()) && i != shown;
    ImGui::PopID();
    context.mark("strip " + name);
    tooltip(context, name);
    if (chosen) context.actions.emplace_back(StepThroughFolder{i - shown});
    draw_thumbnail(context, names != nullptr ? ThumbnailOf{file.folder / name} : ThumbnailOf{file.path, i},
                   cell, Framing::fill);
    if (i == shown || ImGui::IsItemHovered())
      ImGui::GetWindowDrawList()->AddRect(cell.min, cell.max, i == shown ? colour::accent : colour::text, 0,
                                          0, em(0.2F));
  }
}

}  // namespace ks::ui

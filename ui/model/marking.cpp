#include "ui/model/marking.h"

namespace ks::ui {
namespace {

MarkedPicture shown_picture(const Scene& scene) {
  if (!scene.file || !scene.shown) return {};
  return {scene.file->resolved_path,
          scene.shown->frame,
          {scene.file->reading.levels, {}, scene.file->reading.selection}};
}

}  // namespace

bool can_mark(const Scene& scene) {
  return scene.file && scene.shown && !scene.camera && scene.opening.empty();
}

Point crop_corner(const Scene& scene) {
  const Crop crop = scene.file ? scene.file->info.crop : Crop{};
  return {1.0 * crop.x, 1.0 * crop.y};
}

const MarkedPicture& marks_on(const Scene& scene, const Document& document) {
  static const MarkedPicture none;
  const MarkedPicture* found = find_marks(document.examples, shown_picture(scene));
  return found != nullptr ? *found : none;
}

void edit_marks(const Scene& scene, Document& document, const std::function<void(MarkedPicture&)>& edit) {
  const MarkedPicture shown = shown_picture(scene);
  MarkedPicture& marked = marks_for(document.examples, shown);
  marked.reading = shown.reading;
  edit(marked);
  erase_marks(document.examples, MarkSort::none);
}

}  // namespace ks::ui

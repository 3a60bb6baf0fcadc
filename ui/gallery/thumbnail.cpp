#include "ui/gallery/gallery.h"
#include "ui/pictures/layers.h"

namespace ks::ui {

void draw_thumbnail(const Context& context, const ThumbnailOf& which, const Rect& area, Framing framing) {
  context.interaction.thumbnails.push_back(which);
  const auto found = context.scene.thumbnails.pictures.find(which);
  if (found == context.scene.thumbnails.pictures.end() || !found->second) {
    ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, colour::control);
    return;
  }
  const Shape& shape = found->second.shape();
  const ImVec2 size = vec(shape.width, shape.height);
  const float across = area.width() / size.x;
  const float down = area.height() / size.y;
  const float zoom = framing == Framing::fill ? std::max(across, down) : std::min(across, down);
  draw_host_picture(context, {area, area.centre() - size * (zoom / 2), zoom}, found->second);
}

}  // namespace ks::ui

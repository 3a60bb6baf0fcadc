#include "ui/shell/context.h"

#include "ui/lessons/lessons.h"

namespace ks::ui {

void Context::mark(const std::string& name, const Rect& area) const {
  landmarks[name] = {area.min.x, area.min.y, area.max.x, area.max.y};
  if (!is_figure && name == interaction.lesson.pointer.control) point_at(*this, area);
}

}  // namespace ks::ui

#pragma once

#include <deque>
#include <functional>

#include "ui/gl/picture_renderer.h"
#include "ui/gl/surface_cache.h"
#include "ui/model/action.h"
#include "ui/shell/interaction.h"
#include "ui/shell/landmark.h"
#include "ui/widgets/geometry.h"
#include "ui/widgets/theme.h"

namespace ks::ui {

// What a panel reads and writes during one frame.
struct Context {
  const Scene& scene;
  Controls& controls;  // a copy of the scene's, whose changes become an action
  Document& document;  // refers to controls.document
  ViewSettings& view;  // refers to controls.view
  Interaction& interaction;
  std::vector<Action>& actions;
  const Surfaces& surfaces;
  SurfaceCache& host_surfaces;
  const PictureRenderer& renderer;
  const Fonts& fonts;
  Landmarks& landmarks;
  std::deque<std::function<void()>>& gl_calls;  // kept until the frame is drawn

  // Whether the panels are shown. Projector mode has its own two settings, which are not saved.
  bool& shows_controls() const {
    return interaction.projector ? interaction.projects_controls : controls.preferences.show_controls;
  }
  bool& shows_plots() const {
    return interaction.projector ? interaction.projects_plots : controls.preferences.show_plots;
  }

  void mark(const std::string& name, const Rect& area) const {
    landmarks[name] = {area.min.x, area.min.y, area.max.x, area.max.y};
  }
  // Records ImGui's last item as a landmark.
  void mark(const std::string& name) const { mark(name, last_item()); }
};

}  // namespace ks::ui

#pragma once

#include <deque>
#include <functional>

#include "ui/gl/picture_renderer.h"
#include "ui/gl/surface_cache.h"
#include "ui/model/action.h"
#include "ui/shell/interaction.h"
#include "ui/shell/landmark.h"
#include "ui/widgets/fonts.h"
#include "ui/widgets/geometry.h"
#include "ui/widgets/theme.h"

namespace ks::ui {

// What a shader draws on that part of the window when the frame is rendered.
struct ShaderLayer {
  Rect area;
  std::function<void()> draw;
};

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
  std::deque<ShaderLayer>& gl_calls;  // kept until the frame is drawn
  bool is_figure = false;             // which has no controls, and no advice

  // Whether the panels are shown. Projector mode has its own two settings, which are not saved.
  bool& shows_controls() const {
    return interaction.projector ? interaction.projects_controls : controls.preferences.show_controls;
  }
  bool& shows_plots() const {
    return interaction.projector ? interaction.projects_plots : controls.preferences.show_plots;
  }

  // Records where a control is, for tests and for a lesson that points at it.
  void mark(const std::string& name, const Rect& area) const;
  // Records ImGui's last item as a landmark.
  void mark(const std::string& name) const { mark(name, last_item()); }
};

}  // namespace ks::ui

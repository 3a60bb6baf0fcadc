#pragma once

#include <optional>

#include "core/paint/colours.h"
#include "core/results/result.h"
#include "ui/gl/program.h"
#include "ui/gl/surface.h"

namespace ks::ui {

// Where a picture goes, in the framebuffer's pixels from its top left.
struct Placement {
  float left = 0;
  float top = 0;
  float zoom = 1;
  // Only this part of the framebuffer is drawn on.
  int clip_left = 0;
  int clip_top = 0;
  int clip_right = 0;
  int clip_bottom = 0;
  float stretch = 1;  // of the height, for pixels only
};

struct PixelStyle {
  ColourMap map = ColourMap::grey;
  float brightness = 1;
  float gain = 1;  // multiplies the levels, before a map other than grey
};

struct GlyphStyle {
  GlyphField field;
  bool from_blocks = false;  // whether the surface holds the descriptor, or the cells
  float gain = 1;
  Rgb colour{255, 255, 255};
};

// Draws surfaces over the current viewport. It does not restore the OpenGL state that it changes.
class PictureRenderer {
 public:
  PictureRenderer();

  // Fills the clip box. On a software renderer this is many times quicker than a rectangle of ImGui.
  static void fill(const Placement& placement, Rgb colour);
  void draw_pixels(const Surface& pixels, const Placement& placement, const PixelStyle& style = {}) const;
  void draw_labels(const Surface& labels, const LabelMap& map, const Placement& placement,
                   std::optional<std::uint32_t> lit = std::nullopt) const;
  // Blends the classes' colours over what has been drawn already.
  void draw_classes(const Surface& classes, float opacity, const Placement& placement) const;
  // Blends the glyphs over what has been drawn already.
  void draw_glyphs(const Surface& histograms, const GlyphStyle& style, const Placement& placement) const;

 private:
  void draw_values(const Program& program, const Surface& values, const Placement& placement,
                   const PixelStyle& style) const;
  void draw(const Program& program, const Placement& placement) const;

  Program plain_;
  Program mapped_;
  Program classes_;
  Program labels_;
  Program glyphs_;
  GlObject vertex_array_;
  GlObject scale_colours_;
};

}  // namespace ks::ui

#include "ui/gl/picture_renderer.h"

#include <array>
#include <vector>

#include "core/paint/glyphs.h"
#include "ui/gl/calls.h"
#include "ui/shell/embedded.h"

namespace ks::ui {
namespace {

float share(int level) {
  return static_cast<float>(level) / 255;
}

void set_colour(int uniform, Rgb colour) {
  glUniform3f(uniform, share(colour.red), share(colour.green), share(colour.blue));
}

int viewport_height() {
  std::array<GLint, 4> viewport{};
  glGetIntegerv(GL_VIEWPORT, viewport.data());
  return viewport[3];
}

// Returns false if the clip box is empty.
bool clip_to(const Placement& placement) {
  if (placement.clip_right <= placement.clip_left || placement.clip_bottom <= placement.clip_top)
    return false;
  glEnable(GL_SCISSOR_TEST);
  glScissor(placement.clip_left, viewport_height() - placement.clip_bottom,
            placement.clip_right - placement.clip_left, placement.clip_bottom - placement.clip_top);
  return true;
}

}  // namespace

PictureRenderer::PictureRenderer()
    : plain_(embedded::picture_shader(), "PLAIN"),
      mapped_(embedded::picture_shader(), "MAPPED"),
      classes_(embedded::picture_shader(), "CLASSES"),
      labels_(embedded::picture_shader(), "LABELS"),
      glyphs_(embedded::glyphs_shader()),
      vertex_array_(make_vertex_array()),
      scale_colours_(make_texture()) {
  glBindTexture(GL_TEXTURE_2D, scale_colours_.name());
  constexpr int levels = 256;
  constexpr int maps = colour_map_names.size();
  std::vector<Rgb> colours(std::size_t{maps} * levels);
  for (int i = 0; i < maps * levels; ++i)
    colours[i] = level_colour(static_cast<ColourMap>(i / levels), i % levels);
  for (int label = 0; label < levels; ++label) colours.push_back(class_colour(label));
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, levels, maps + 1, 0, GL_RGB, GL_UNSIGNED_BYTE, colours.data());
  use_nearest_texels();
  mapped_.use();
  glUniform1i(mapped_.uniform("scale_colours"), 1);
  classes_.use();
  glUniform1i(classes_.uniform("scale_colours"), 1);
  labels_.use();
  glUniform1i(labels_.uniform("scale_colours"), 1);
  set_colour(labels_.uniform("other_colour"), other_label_colour);
  glyphs_.use();
  glUniform2f(glyphs_.uniform("half_size"), glyph::half_length, glyph::half_width);
}

void PictureRenderer::fill(const Placement& placement, Rgb colour) {
  glClearColor(share(colour.red), share(colour.green), share(colour.blue), 1);
  if (clip_to(placement)) glClear(GL_COLOR_BUFFER_BIT);
}

void PictureRenderer::draw_pixels(const Surface& pixels, const Placement& placement,
                                  const PixelStyle& style) const {
  const bool is_grey = pixels.shape().channels == 1;
  const Program& program = is_grey && style.map != ColourMap::grey ? mapped_ : plain_;
  program.use();
  glUniform1i(program.uniform("is_grey"), is_grey ? 1 : 0);
  draw_values(program, pixels, placement, style);
}

void PictureRenderer::draw_labels(const Surface& labels, const LabelMap& map, const Placement& placement,
                                  std::optional<std::uint32_t> lit) const {
  labels_.use();
  glUniform1ui(labels_.uniform("last_ordered"), map.last_ordered);
  glUniform1i(labels_.uniform("label_shift"), label_shift(map));
  glUniform1i(labels_.uniform("has_lit_label"), lit ? 1 : 0);
  glUniform1ui(labels_.uniform("lit_label"), lit.value_or(0));
  draw_values(labels_, labels, placement, {ColourMap::viridis, lit ? brightness_of_unlit_codes : 1});
}

void PictureRenderer::draw_classes(const Surface& classes, float opacity, const Placement& placement) const {
  classes_.use();
  glUniform1f(classes_.uniform("opacity"), opacity);
  // The classes' colours are the row after the colour maps'.
  draw_values(classes_, classes, placement, {static_cast<ColourMap>(colour_map_names.size())});
}

void PictureRenderer::draw_values(const Program& program, const Surface& values, const Placement& placement,
                                  const PixelStyle& style) const {
  glUniform2i(program.uniform("size"), values.shape().width, values.shape().height);
  glUniform1f(program.uniform("stretch"), placement.stretch);
  glUniform1i(program.uniform("colour_map"), static_cast<int>(style.map));
  glUniform1f(program.uniform("brightness"), style.brightness);
  glUniform1f(program.uniform("gain"), style.gain);
  glBindTexture(GL_TEXTURE_2D, values.texture());
  draw(program, placement);
}

void PictureRenderer::draw_glyphs(const Surface& histograms, const GlyphStyle& style,
                                  const Placement& placement) const {
  std::vector<glyph::Direction> strokes(style.field.bins);
  for (int bin = 0; bin < style.field.bins; ++bin) strokes[bin] = glyph::stroke_direction(style.field, bin);
  // A block's length is spread over all of its cells.
  const float full_value = style.from_blocks ? glyph::full_block_value / static_cast<float>(style.field.block)
                                             : glyph::full_cell_value;
  glyphs_.use();
  glUniform1i(glyphs_.uniform("cell"), style.field.cell);
  glUniform1i(glyphs_.uniform("bins"), style.field.bins);
  glUniform1i(glyphs_.uniform("block"), style.from_blocks ? style.field.block : 1);
  glUniform2i(glyphs_.uniform("blocks"), histograms.shape().width, histograms.shape().height);
  glUniform2fv(glyphs_.uniform("strokes"), style.field.bins, &strokes.front().x);
  glUniform1f(glyphs_.uniform("full_value"), full_value / style.gain);
  set_colour(glyphs_.uniform("ink_colour"), style.colour);
  glBindTexture(GL_TEXTURE_BUFFER, histograms.texture());
  draw(glyphs_, placement);
}

void PictureRenderer::draw(const Program& program, const Placement& placement) const {
  if (!clip_to(placement)) return;
  glUniform2f(program.uniform("corner"), placement.left,
              static_cast<float>(viewport_height()) - placement.top);
  glUniform1f(program.uniform("zoom"), placement.zoom);

  glActiveTexture(GL_TEXTURE1);
  glBindTexture(GL_TEXTURE_2D, scale_colours_.name());
  glActiveTexture(GL_TEXTURE0);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glBindVertexArray(vertex_array_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace ks::ui

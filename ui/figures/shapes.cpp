// ImGui keeps only triangles. Without smoothing, each glyph, each piece of a line and each filled shape is
// one fan of them, and a glyph's place in the atlas tells which character it is.
#include <map>

#include "ui/figures/figures.h"
#include "ui/shell/imgui_version.h"

namespace ks::ui {
namespace {

Point point_of(ImVec2 place) {
  return {place.x, place.y};
}

class ShapeReader {
 public:
  explicit ShapeReader(const Fonts& fonts) : fonts_(fonts) {
    for (ImFont* font : ImGui::GetIO().Fonts->Fonts) {
      for (const ImFontGlyph& glyph : font->Glyphs) {
        if (glyph.Visible != 0) glyphs_[{glyph.U0, glyph.V0}] = {font, &glyph};
      }
    }
  }

  void read_triangles(const ImDrawList& list, const ImDrawCmd& command) {
    const std::span indices(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
    std::vector<ImDrawVert> fan;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      const auto vertex = [&](std::size_t corner) {
        return list.VtxBuffer.Data[command.VtxOffset + indices[i + corner]];
      };
      if (fan.empty()) fan = {vertex(0), vertex(1)};
      fan.push_back(vertex(2));
      if (i + 3 < indices.size() && indices[i + 3] == indices[i]) continue;
      read_fan(fan, {{command.ClipRect.x, command.ClipRect.y}, {command.ClipRect.z, command.ClipRect.w}});
      fan.clear();
    }
  }

  // A shader's picture holds all earlier ones beneath it.
  void add_picture(Figure::Picture picture) {
    const auto* last = shapes.empty() ? nullptr : std::get_if<Figure::Picture>(&shapes.back().form);
    if (last != nullptr && last->area == picture.area) shapes.pop_back();
    if (picture.pixels) shapes.push_back({std::move(picture)});
  }

  std::vector<Figure::Shape> shapes;

 private:
  void read_fan(std::span<const ImDrawVert> fan, const Rect& clip) {
    Rect bounds{fan[0].pos, fan[0].pos};
    for (const ImDrawVert& vertex : fan) {
      bounds = {{std::min(bounds.min.x, vertex.pos.x), std::min(bounds.min.y, vertex.pos.y)},
                {std::max(bounds.max.x, vertex.pos.x), std::max(bounds.max.y, vertex.pos.y)}};
    }
    if (bounds.max.x <= clip.min.x || bounds.min.x >= clip.max.x || bounds.max.y <= clip.min.y ||
        bounds.min.y >= clip.max.y)
      return;
    const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(fan[0].col);
    const auto level = [](float share) { return static_cast<std::uint8_t>(std::lround(255 * share)); };
    style_ = {.form = {}, .colour = {level(colour.x), level(colour.y), level(colour.z)}, .opacity = colour.w};
    if (!clip.contains(bounds.min) || bounds.max.x > clip.max.x || bounds.max.y > clip.max.y)
      style_.clip = {clip.min.x, clip.min.y, clip.max.x, clip.max.y};

    if (const auto glyph = glyphs_.find({fan[0].uv.x, fan[0].uv.y}); glyph != glyphs_.end()) {
      read_glyph(*glyph->second.first, *glyph->second.second, bounds);
    } else if (fan.size() != 4 || !read_line(fan)) {
      Figure::Polygon polygon;
      for (const ImDrawVert& vertex : fan) polygon.corners.push_back(point_of(vertex.pos));
      add(std::move(polygon));
    }
  }

  // Returns whether the four corners are those of a piece of a line: a rectangle that is slanted, or thin.
  bool read_line(std::span<const ImDrawVert> corners) {
    const ImVec2 along = corners[1].pos - corners[0].pos;
    const ImVec2 across = corners[3].pos - corners[0].pos;
    const float width = length(across);
    const bool is_rectangle =
        length(corners[2].pos - corners[1].pos - across) < tolerance &&
        std::abs(along.x * across.x + along.y * across.y) < tolerance * (length(along) + width);
    const bool is_level = along.y == 0 && along.x > 0;
    const Point from = point_of(corners[0].pos + across * 0.5F);
    const Point to = point_of(corners[1].pos + across * 0.5F);
    auto* line = continued<Figure::Polyline>();
    if (is_rectangle && line != nullptr && std::abs(line->width - width) < tolerance &&
        distance(line->points.back(), from) < tolerance) {
      line->points.push_back(to);
      clip_last();
      return true;
    }
    // A bar of no height is no line.
    if (!is_rectangle || (is_level && (width > em(0.2F) || width < 1 || along.x < 4 * width))) return false;
    add(Figure::Polyline{{from, to}, width});
    return true;
  }

  void read_glyph(ImFont& font, const ImFontGlyph& glyph, const Rect& box) {
    const float scale = box.height() / (glyph.Y1 - glyph.Y0);
    const ImVec2 start = box.min + vec(-glyph.X0, font.Ascent - glyph.Y0) * scale;
    const bool is_code = &font == fonts_.code;
    const Figure::Text next{point_of(start), imgui::utf8_of(static_cast<ImWchar>(glyph.Codepoint)),
                            type_size(font.FontSize * scale, is_code), &font == fonts_.bold, is_code};
    // Spaces are not drawn, and leave a gap.
    constexpr int most_spaces = 4;
    const float gap = (start.x - pen_) / (font.GetCharAdvance(' ') * scale);
    const std::int64_t spaces = std::llround(gap);
    auto* text = continued<Figure::Text>();
    if (text != nullptr && &font == last_font_ && std::abs(text->start.y - next.start.y) < 0.1 &&
        spaces >= 0 && spaces <= most_spaces && std::abs(gap - std::round(gap)) < 0.05F) {
      text->words += std::string(spaces, ' ') + next.words;
      clip_last();
    } else {
      add(next);
    }
    pen_ = start.x + glyph.AdvanceX * scale;
    last_font_ = &font;
  }

  // The last shape, if it has that form and the present style.
  template <class Form>
  Form* continued() {
    if (shapes.empty()) return nullptr;
    Figure::Shape& last = shapes.back();
    if (last.colour != style_.colour || last.opacity != style_.opacity ||
        (last.clip && style_.clip && last.clip != style_.clip))
      return nullptr;
    return std::get_if<Form>(&last.form);
  }

  void clip_last() {
    if (style_.clip) shapes.back().clip = style_.clip;
  }

  template <class Form>
  void add(Form form) {
    shapes.push_back(style_);
    shapes.back().form = std::move(form);
  }

  static constexpr float tolerance = 0.01F;

  const Fonts& fonts_;
  std::map<std::pair<float, float>, std::pair<ImFont*, const ImFontGlyph*>> glyphs_;
  Figure::Shape style_{};
  const ImFont* last_font_ = nullptr;
  float pen_ = 0;
};

}  // namespace

std::vector<Figure::Shape> shapes_of(const ImDrawData& drawn, const Fonts& fonts,
                                     const std::function<Figure::Picture(const ShaderLayer&)>& picture_of) {
  ShapeReader reader(fonts);
  for (int i = 0; i < drawn.CmdListsCount; ++i) {
    for (const ImDrawCmd& command : drawn.CmdLists[i]->CmdBuffer) {
      if (command.UserCallback == nullptr) {
        reader.read_triangles(*drawn.CmdLists[i], command);
      } else if (command.UserCallbackData != nullptr) {
        reader.add_picture(picture_of(*static_cast<const ShaderLayer*>(command.UserCallbackData)));
      }
    }
  }
  return std::move(reader.shapes);
}

}  // namespace ks::ui

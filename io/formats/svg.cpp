#include "io/formats/svg.h"

#include <fmt/core.h>
#include <utf8proc.h>
#include <pugixml.hpp>

#include <map>
#include <sstream>

#include "io/video/ffmpeg_functions.h"

namespace ks::io {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes) {
  pugi::xml_node element = parent.append_child(name);
  for (const auto& [key, value] : attributes) element.append_attribute(key) = value.c_str();
  return element;
}

std::string svg_number(double value) {
  return fmt::format("{:.5g}", value);
}

std::string svg_colour(Rgb colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::string path_through(std::span<const Point> points) {
  std::string path = "M";
  for (const Point point : points) path += fmt::format(" {:.2f},{:.2f}", point.x, point.y);
  return path;
}

// XML can hold neither control characters nor bytes that are not UTF-8, and a file's name may have both.
std::string xml_characters(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    utf8proc_int32_t code = -1;
    const auto length = static_cast<std::size_t>(std::max<utf8proc_ssize_t>(
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code),
        1));
    kept += code < ' ' || code == 0xFFFE || code == 0xFFFF ? "\uFFFD" : text.substr(0, length);
    text.remove_prefix(length);
  }
  return kept;
}

}  // namespace

struct Svg::Document {
  pugi::xml_document xml;
  pugi::xml_node root;
  pugi::xml_node definitions;
  std::map<std::array<double, 4>, std::string> clips;  // the id of each rectangle
};

Svg::Svg(Size page, Rgb background, double scale) : document_(std::make_unique<Document>()) {
  document_->root =
      add_element(document_->xml.root(), "svg",
                  {{"xmlns", "http://www.w3.org/2000/svg"},
                   {"xmlns:xlink", "http://www.w3.org/1999/xlink"},
                   {"width", svg_number(page.width)},
                   {"height", svg_number(page.height)},
                   {"viewBox", fmt::format("0 0 {:g} {:g}", page.width / scale, page.height / scale)},
                   {"font-family", "Inter, Helvetica, Arial, sans-serif"},
                   {"stroke-linecap", "round"},
                   {"stroke-linejoin", "round"}});
  box({}, {page.width / scale, page.height / scale}, background);
}

Svg::~Svg() = default;

void Svg::text(Point place, std::string_view words, const SvgText& style) {
  constexpr std::array anchors{"start", "middle", "end"};
  add_element(document_->root, "text",
              {{"x", svg_number(place.x)},
               {"y", svg_number(place.y)},
               {"font-size", svg_number(style.size)},
               {"font-weight", style.bold ? "bold" : "normal"},
               {"text-anchor", anchors.at(static_cast<std::size_t>(style.anchor))},
               {"fill", svg_colour(style.colour)}})
      .text() = xml_characters(words).c_str();
  pugi::xml_node element = document_->root.last_child();
  if (style.monospaced) element.append_attribute("font-family") = "'JetBrains Mono', monospace";
  if (words.find("  ") != std::string_view::npos) element.append_attribute("xml:space") = "preserve";
}

void Svg::line(std::span<const Point> points, Rgb colour, double width) {
  if (points.size() < 2) return;
  const std::string path = path_through(points);
  add_element(
      document_->root, "path",
      {{"d", path}, {"fill", "none"}, {"stroke", svg_colour(colour)}, {"stroke-width", svg_number(width)}});
}

void Svg::box(Point corner, Point size, Rgb colour) {
  add_element(document_->root, "rect",
              {{"x", svg_number(corner.x)},
               {"y", svg_number(corner.y)},
               {"width", svg_number(size.x)},
               {"height", svg_number(size.y)},
               {"fill", svg_colour(colour)}});
}

void Svg::polygon(std::span<const Point> corners, Rgb colour) {
  add_element(document_->root, "path", {{"d", path_through(corners) + " Z"}, {"fill", svg_colour(colour)}});
}

void Svg::picture(Point corner, Point size, std::string_view png) {
  std::vector<char> encoded(AV_BASE64_SIZE(png.size()));
  av_base64_encode(encoded.data(), static_cast<int>(encoded.size()),
                   reinterpret_cast<const std::uint8_t*>(png.data()), static_cast<int>(png.size()));
  add_element(document_->root, "image",
              {{"x", svg_number(corner.x)},
               {"y", svg_number(corner.y)},
               {"width", svg_number(size.x)},
               {"height", svg_number(size.y)},
               {"preserveAspectRatio", "none"},
               {"xlink:href", std::string("data:image/png;base64,") + encoded.data()}});
}

void Svg::fade(double opacity) {
  document_->root.last_child().append_attribute("opacity") = fmt::format("{:.3g}", opacity).c_str();
}

void Svg::clip(Point corner, Point size) {
  std::string& id = document_->clips[{corner.x, corner.y, size.x, size.y}];
  if (id.empty()) {
    id = fmt::format("clip{}", document_->clips.size());
    if (!document_->definitions) document_->definitions = document_->root.prepend_child("defs");
    add_element(add_element(document_->definitions, "clipPath", {{"id", id}}), "rect",
                {{"x", svg_number(corner.x)},
                 {"y", svg_number(corner.y)},
                 {"width", svg_number(size.x)},
                 {"height", svg_number(size.y)}});
  }
  document_->root.last_child().append_attribute("clip-path") = fmt::format("url(#{})", id).c_str();
}

std::string Svg::file() const {
  std::ostringstream text;
  document_->xml.save(text, "");
  return text.str();
}

}  // namespace ks::io

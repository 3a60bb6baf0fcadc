#include "io/tiff/stack.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <pugixml.hpp>

#include "core/base/error.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

namespace ks::io {
namespace {

using Units = std::map<std::string_view, double>;

// The value in the table's unit, or 0 if its own is unknown or it is no measure.
double converted(double value, std::string_view unit, const Units& units) {
  const auto found = units.find(unit);
  return found != units.end() && std::isnormal(value * found->second) && value > 0 ? value * found->second
                                                                                   : 0;
}

double in_millimetres(double length, std::string_view unit) {
  // ImageJ writes the micro sign as an escape, or in Latin-1.
  static const Units units{
      {"m", 1e3},   {"meter", 1e3},     {"cm", 10},      {"mm", 1},        {"um", 1e-3},      {"µm", 1e-3},
      {"μm", 1e-3}, {"\\u00B5m", 1e-3}, {"\xB5m", 1e-3}, {"micron", 1e-3}, {"microns", 1e-3}, {"nm", 1e-6},
      {"Å", 1e-7},  {"\\u00C5", 1e-7},  {"inch", 25.4},  {"inches", 25.4}, {"in", 25.4}};
  return converted(length, unit, units);
}

double in_seconds(double time, std::string_view unit) {
  static const Units units{{"h", 3600},  {"hr", 3600},  {"hour", 3600},     {"min", 60},  {"s", 1},
                           {"sec", 1},   {"second", 1}, {"seconds", 1},     {"ms", 1e-3}, {"msec", 1e-3},
                           {"us", 1e-6}, {"µs", 1e-6},  {"\\u00B5s", 1e-6}, {"ns", 1e-9}};
  return converted(time, unit, units);
}

// A stack that has no pages yet. `planes` counts those of the whole file.
Stack empty_stack(double times, double slices, double channels, double& planes) {
  for (double* count : {&times, &slices, &channels}) *count = std::max(std::floor(*count), 1.0);
  planes += times * slices * channels;
  if (planes > Stack::max_planes)
    throw Error(fmt::format("its stack has more than {} planes; save a part of it", Stack::max_planes));
  return {.times = static_cast<int>(times),
          .slices = static_cast<int>(slices),
          .channel_names = std::vector<std::string>(static_cast<std::size_t>(channels)),
          .pages = std::vector<int>(static_cast<std::size_t>(times * slices * channels), -1)};
}

Stack imagej_stack(std::string_view description, double x_resolution, double y_resolution) {
  std::map<std::string_view, std::string_view> values;
  for (const std::string_view line : split(description, '\n')) {
    const std::size_t sign = line.find('=');
    if (sign != std::string_view::npos) values[line.substr(0, sign)] = trim(line.substr(sign + 1));
  }
  const auto number = [&](std::string_view key, double otherwise) {
    return parse_real(values[key]).value_or(otherwise);
  };
  const double arranged = number("frames", 1) * number("slices", 1) * number("channels", 1);
  const double images = number("images", arranged);
  double planes = 0;
  Stack stack = arranged == images
                    ? empty_stack(number("frames", 1), number("slices", 1), number("channels", 1), planes)
                    : empty_stack(1, images, 1, planes);
  std::iota(stack.pages.begin(), stack.pages.end(), 0);
  const std::string_view unit = values["unit"];
  if (x_resolution > 0 && y_resolution > 0) {
    stack.pixel_width = in_millimetres(1 / x_resolution, unit);
    stack.pixel_height = in_millimetres(1 / y_resolution, values["yunit"].empty() ? unit : values["yunit"]);
  }
  stack.seconds_per_frame =
      in_seconds(number("finterval", 0), values["tunit"].empty() ? "s" : values["tunit"]);
  if (stack.seconds_per_frame == 0 && number("fps", 0) > 0) stack.seconds_per_frame = 1 / number("fps", 0);
  return stack;
}

// The children of that name, with any namespace prefix.
std::vector<pugi::xml_node> children_of(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node child : parent.children()) {
    const std::string_view whole = child.name();
    if (whole.substr(whole.find(':') + 1) == name) found.push_back(child);
  }
  return found;
}

double xml_number(pugi::xml_node node, const char* name, double otherwise) {
  return parse_real(node.attribute(name).value()).value_or(otherwise);
}

// Gives the planes their pages, which follow each other in the image's own order of dimensions.
void place_ome_planes(Stack& stack, pugi::xml_node pixels, std::string_view own_uuid) {
  const std::map<char, std::size_t> sizes{
      {'T', stack.times}, {'Z', stack.slices}, {'C', stack.channel_names.size()}};
  std::string order = pixels.attribute("DimensionOrder").value();
  std::erase_if(order, [&](char axis) { return !sizes.contains(axis); });
  if (!std::ranges::is_permutation(order, std::string_view("ZCT"))) order = "ZCT";
  std::map<char, std::size_t> steps;
  std::size_t planes = 1;
  for (const char axis : order) {
    steps[axis] = planes;
    planes *= sizes.at(axis);
  }
  const auto index = [](pugi::xml_node node, const char* name, std::size_t otherwise) {
    return static_cast<std::size_t>(
        std::clamp<double>(xml_number(node, name, static_cast<double>(otherwise)), 0, Stack::max_planes));
  };
  std::size_t placed = 0;
  for (const pugi::xml_node run : children_of(pixels, "TiffData")) {
    const std::vector<pugi::xml_node> file = children_of(run, "UUID");
    if (!file.empty() && !own_uuid.empty() && trim(file.front().child_value()) != own_uuid) continue;
    const std::size_t first = index(run, "FirstT", 0) * steps['T'] + index(run, "FirstZ", 0) * steps['Z'] +
                              index(run, "FirstC", 0) * steps['C'];
    const std::size_t count = index(run, "PlaneCount", run.attribute("IFD").empty() ? planes : 1);
    const std::size_t page = index(run, "IFD", 0);
    for (std::size_t i = 0; i < count && first + i < planes && placed < planes; ++i, ++placed) {
      const auto along = [&](char axis) {
        return static_cast<int>((first + i) / steps[axis] % sizes.at(axis));
      };
      stack.pages[stack.plane(along('T'), along('Z'), along('C'))] = static_cast<int>(page + i);
    }
  }
}

void time_ome_planes(Stack& stack, pugi::xml_node pixels) {
  stack.seconds_per_frame = in_seconds(xml_number(pixels, "TimeIncrement", 0),
                                       pixels.attribute("TimeIncrementUnit").as_string("s"));
  const std::vector<pugi::xml_node> planes = children_of(pixels, "Plane");
  if (planes.size() != stack.pages.size()) return;
  stack.seconds.resize(planes.size());
  for (const pugi::xml_node plane : planes) {
    const std::size_t index = stack.plane(plane.attribute("TheT").as_int(), plane.attribute("TheZ").as_int(),
                                          plane.attribute("TheC").as_int());
    if (index < planes.size())
      stack.seconds[index] =
          xml_number(plane, "DeltaT", 0) * in_seconds(1, plane.attribute("DeltaTUnit").as_string("s"));
  }
}

Stack ome_stack(pugi::xml_node pixels, std::string_view own_uuid, double& planes) {
  const std::vector<pugi::xml_node> channels = children_of(pixels, "Channel");
  // SizeC counts red, green and blue as three, though one page holds them.
  const double samples =
      channels.empty() ? 1 : std::max(xml_number(channels.front(), "SamplesPerPixel", 1), 1.0);
  Stack stack = empty_stack(xml_number(pixels, "SizeT", 1), xml_number(pixels, "SizeZ", 1),
                            xml_number(pixels, "SizeC", 1) / samples, planes);
  stack.name = pixels.parent().attribute("Name").value();
  for (std::size_t i = 0; i < std::min(channels.size(), stack.channel_names.size()); ++i)
    stack.channel_names[i] = channels[i].attribute("Name").value();
  stack.pixel_width = in_millimetres(xml_number(pixels, "PhysicalSizeX", 0),
                                     pixels.attribute("PhysicalSizeXUnit").as_string("um"));
  stack.pixel_height = in_millimetres(xml_number(pixels, "PhysicalSizeY", 0),
                                      pixels.attribute("PhysicalSizeYUnit").as_string("um"));
  place_ome_planes(stack, pixels, own_uuid);
  time_ome_planes(stack, pixels);
  return stack;
}

}  // namespace

std::vector<Stack> stacks_in(std::string_view description, double x_resolution, double y_resolution) {
  if (description.starts_with("ImageJ=")) return {imagej_stack(description, x_resolution, y_resolution)};
  pugi::xml_document document;
  if (!document.load_buffer(description.data(), description.size())) return {};
  std::vector<Stack> stacks;
  double planes = 0;
  for (const pugi::xml_node root : children_of(document.root(), "OME")) {
    for (const pugi::xml_node image : children_of(root, "Image")) {
      for (const pugi::xml_node pixels : children_of(image, "Pixels"))
        stacks.push_back(ome_stack(pixels, root.attribute("UUID").value(), planes));
    }
  }
  return stacks;
}

}  // namespace ks::io

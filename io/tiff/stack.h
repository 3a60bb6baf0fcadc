#pragma once

#include <string>
#include <vector>

// How ImageJ and OME arrange the pages of a TIFF, as the first page's description tells.
namespace ks::io {

// Planes by time, slice and channel.
struct Stack {
  static constexpr std::int64_t max_planes = 1'000'000;

  std::string name{};
  int times = 1;
  int slices = 1;
  std::vector<std::string> channel_names{""};
  std::vector<int> pages{};       // of each plane, or -1 if this file lacks it
  std::vector<double> seconds{};  // of each plane, if the file gives them all
  double seconds_per_frame = 0;
  double pixel_width = 0;  // in millimetres
  double pixel_height = 0;

  std::size_t plane(int time, int slice, int channel) const {
    return (std::size_t{1} * time * slices + slice) * channel_names.size() + channel;
  }
};

// Empty if the description is neither ImageJ's nor OME's. The resolutions are the first page's, in pixels per
// unit. Throws Error for a stack of more than `max_planes`.
std::vector<Stack> stacks_in(std::string_view description, double x_resolution, double y_resolution);

}  // namespace ks::io

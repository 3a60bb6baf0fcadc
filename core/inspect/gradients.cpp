#include "core/inspect/gradients.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/operations/hog_votes.h"

namespace ks {
namespace {

constexpr int largest_difference = 255;
constexpr int differences = 2 * largest_difference + 1;

template <class Paint>
void for_each_gradient(Pixels grey, const Paint& paint) {
  for (int y = 0; y < grey.height; ++y) {
    for (int x = 0; x < grey.width; ++x)
      paint(x, y,
            gradient_at(x, y, grey.width, grey.height, [&](int dx, int dy) { return grey(x + dx, y + dy); }));
  }
}

// The colour of every possible gradient. A table pays, since a large picture has far more pixels than that.
const std::vector<Rgb>& colours_of_gradients() {
  static const std::vector<Rgb> table = [] {
    std::vector<Rgb> colours;
    for (int dy = -largest_difference; dy <= largest_difference; ++dy) {
      for (int dx = -largest_difference; dx <= largest_difference; ++dx) {
        const double strength = std::min(std::hypot(dx, dy) / full_direction_magnitude, 1.0);
        colours.push_back(blend({}, direction_colour(gradient_degrees(dx, dy)), strength));
      }
    }
    return colours;
  }();
  return table;
}

}  // namespace

double gradient_degrees(int dx, int dy) {
  if (dy == 0) return 0;
  return std::atan2(std::abs(dy), dy < 0 ? -dx : dx) * 180 / std::numbers::pi;
}

Rgb direction_colour(double degrees) {
  constexpr std::array stops{okabe_ito::orange, okabe_ito::green, okabe_ito::sky_blue, okabe_ito::purple};
  const double position = (degrees / 180 - std::floor(degrees / 180)) * stops.size();
  const auto below = static_cast<std::size_t>(position);
  return blend(stops.at(below % stops.size()), stops.at((below + 1) % stops.size()),
               position - std::floor(position));
}

Buffer gradient_magnitudes(const Buffer& grey) {
  Buffer picture({grey.shape().width, grey.shape().height});
  for_each_gradient(grey.pixels(), [pixels = picture.mutable_pixels()](int x, int y, Gradient gradient) {
    const float magnitude = std::sqrt(static_cast<float>(gradient.x * gradient.x + gradient.y * gradient.y));
    pixels(x, y) = static_cast<std::uint8_t>(std::min(std::rint(magnitude), 255.0F));
  });
  return picture;
}

Buffer gradient_directions(const Buffer& grey) {
  Buffer picture({grey.shape().width, grey.shape().height, 3});
  const std::vector<Rgb>& colours = colours_of_gradients();
  for_each_gradient(grey.pixels(), [&, pixels = picture.mutable_pixels()](int x, int y, Gradient gradient) {
    set_colour(pixels, x, y,
               colours[(gradient.y + largest_difference) * differences + gradient.x + largest_difference]);
  });
  return picture;
}

}  // namespace ks

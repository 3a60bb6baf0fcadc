#include "app/cli/reading_flags.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace ks::app {
namespace {

// Removes and returns the text before the first separator, or all of the text if there is no separator.
std::string_view take_until(char separator, std::string_view& text) {
  const std::string_view front = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(front.size() + 1, text.size()));
  return front;
}

}  // namespace

Levels parse_levels(std::string_view text) {
  std::string_view rest = text;
  const std::optional<double> low = parse_real(take_until(':', rest));
  const std::optional<double> high = parse_real(rest);
  if (low && high && *low < *high) return {*low, *high};
  throw UsageError(
      fmt::format("--levels must be LOW:HIGH with LOW less than HIGH, such as 0:4095, not '{}'", text));
}

Crop parse_crop(std::string_view text) {
  std::string_view rest = text;
  const std::optional<int> x = parse_integer(take_until(',', rest));
  const std::optional<int> y = parse_integer(take_until(',', rest));
  const std::optional<Size> size = parse_size(rest);
  if (x && y && size && *x >= 0 && *y >= 0 && size->width > 0 && size->height > 0) return {*x, *y, *size};
  throw UsageError(
      fmt::format("--crop must be X,Y,WxH in whole pixels, such as 0,40,640x440, not '{}'", text));
}

}  // namespace ks::app

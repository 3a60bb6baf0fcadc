#include "core/image/shape.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/base/numbers.h"

namespace ks {

std::optional<Size> parse_size(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const std::optional<int> width = parse_integer(text.substr(0, cross));
  const std::optional<int> height =
      cross == std::string_view::npos ? width : parse_integer(text.substr(cross + 1));
  if (!width || !height) return std::nullopt;
  return Size{*width, *height};
}

void check_size(Size size) {
  if (size.width < 1 || size.height < 1) throw Error("the picture has no pixels");
  if (size.width > max_side || size.height > max_side ||
      std::int64_t{size.width} * size.height > max_pixels) {
    throw Error(
        fmt::format("{}x{} px is past the limit of {} px a side and {} megapixels; scale it down first",
                    size.width, size.height, max_side, max_pixels / 1'000'000));
  }
}

}  // namespace ks

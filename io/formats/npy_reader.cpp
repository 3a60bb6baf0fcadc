#include "io/formats/npy_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <vector>

#include "core/base/numbers.h"
#include "core/base/text.h"
#include "io/file/input_file.h"

namespace ks::io {
namespace {

constexpr std::int64_t max_file_bytes = std::int64_t{1} << 31;

struct Array {
  char kind = 'u';
  int value_bytes = 1;
  bool big_endian = false;
  bool fortran_order = false;
  std::vector<std::int64_t> axes{};
  std::string_view data{};

  // `index` counts in C's order.
  double at(std::int64_t index) const;
};

double Array::at(std::int64_t index) const {
  if (fortran_order) {
    std::int64_t turned = 0;
    for (std::size_t axis = axes.size(); axis-- > 0; index /= axes[axis])
      turned = turned * axes[axis] + index % axes[axis];
    index = turned;
  }
  const std::uint64_t bits = unsigned_in(data.substr(index * value_bytes, value_bytes), big_endian);
  if (kind == 'f')
    return value_bytes == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                            : std::bit_cast<double>(bits);
  const int spare = 64 - 8 * value_bytes;
  return kind == 'i' ? static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare)
                     : static_cast<double>(bits);
}

// The text that follows `key` in the header, between `opening` and `closing`.
std::string_view entry(std::string_view header, std::string_view key, char opening, char closing) {
  const std::size_t at = header.find(key);
  const std::size_t start = at == std::string_view::npos ? at : header.find(opening, at + key.size());
  const std::size_t end = start == std::string_view::npos ? start : header.find(closing, start + 1);
  if (end == std::string_view::npos)
    throw Error(fmt::format("its header has no {}; save it with numpy.save", key));
  return trim(header.substr(start + 1, end - start - 1));
}

Array array_in(std::string_view bytes) {
  constexpr std::size_t version_end = 8;
  if (!is_npy(bytes) || bytes.size() < version_end + 4)
    throw Error("this is not a NumPy array; save it with numpy.save");
  const std::size_t start = version_end + (bytes[6] == 1 ? 2 : 4);
  const std::string_view header =
      bytes.substr(start, number_at(bytes, version_end, start - version_end, false));
  const std::string_view type = entry(header, "'descr'", '\'', '\'');
  constexpr std::array<std::string_view, 11> known{"b1", "u1", "u2", "u4", "u8", "i1",
                                                   "i2", "i4", "i8", "f4", "f8"};
  if (type.empty() || std::ranges::count(known, type.substr(1)) == 0)
    throw Error("its values are of a type that is not read; save whole numbers, float32 or float64");
  Array array{type[1], type[2] - '0', type[0] == '>', entry(header, "'fortran_order'", ':', ',') == "True"};
  array.data = bytes.substr(start + header.size());

  std::int64_t room = std::ssize(array.data) / array.value_bytes;
  for (std::string_view axes = entry(header, "'shape'", '(', ')'); !trim(axes).empty();) {
    const std::size_t end = std::min(axes.find(','), axes.size());
    const int length = parse_integer(trim(axes.substr(0, end))).value_or(0);
    if (length < 1 || array.axes.size() == 8) throw Error("its array is empty, or has too many axes");
    room /= length;
    if (room == 0) throw Error("it is cut short");
    array.axes.push_back(length);
    axes.remove_prefix(std::min(end + 1, axes.size()));
  }
  if (array.axes.empty()) throw Error("it holds one number, not an array");
  return array;
}

ValueType type_for(const Array& array, std::int64_t count) {
  double largest = 0;
  for (std::int64_t i = 0; i < count; ++i) {
    const double value = array.at(i);
    if (value < 0 || value > UINT32_MAX || value != std::floor(value)) return ValueType::f32;
    largest = std::max(largest, value);
  }
  if (largest <= UINT8_MAX) return ValueType::u8;
  return largest <= UINT16_MAX ? ValueType::u16 : ValueType::u32;
}

}  // namespace

bool is_npy(std::string_view head) {
  return head.starts_with("\x93NUMPY");
}

Buffer parse_npy(std::string_view bytes) {
  const Array array = array_in(bytes);
  std::int64_t count = 1;
  for (const std::int64_t length : array.axes) count *= length;
  if (count > 3 * max_pixels)
    throw Error(fmt::format("it holds {} values, and the limit is {}", count, 3 * max_pixels));
  const bool flat = array.axes.size() == 1;
  Shape shape{static_cast<int>(array.axes[flat ? 0 : 1]), flat ? 1 : static_cast<int>(array.axes[0]), 1,
              type_for(array, count)};
  if (!flat) check_size(shape.size());
  shape.channels = static_cast<int>(count / shape.width / shape.height);
  // Rows are padded in whole pixels, which would waste much on so many channels.
  if (shape.channels > 4) shape = {shape.width * shape.channels, shape.height, 1, ValueType::f32};

  Buffer values(shape);
  const auto fill = [&]<class T>(View<T> view) {
    std::int64_t next = 0;
    for (int y = 0; y < view.height; ++y) {
      for (int i = 0; i < view.row_values(); ++i)
        view.row(y)[i] = static_cast<T>(std::clamp(array.at(next++), -3e38, 3e38));
    }
  };
  with_view(values, fill);
  return values;
}

Buffer read_npy(const std::filesystem::path& path) {
  return naming_file(path, [&] {
    const InputFile file(path);
    if (file.size() > max_file_bytes) throw Error("it is larger than the limit of 2 GB");
    return parse_npy(file.head(file.size()));
  });
}

}  // namespace ks::io

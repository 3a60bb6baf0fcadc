#include "io/pictures/pnm.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "io/pictures/readers.h"

namespace ks::io {
namespace {

// Room for long comments.
constexpr std::size_t max_header_bytes = std::size_t{64} << 10;

struct CutShort : Error {
  CutShort() : Error("the picture is cut short; save or copy it again") {}
};

// Takes numbers from the front of a text, past spaces and comments.
class Numbers {
 public:
  explicit Numbers(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }

  int next(int most_digits = std::numeric_limits<int>::max()) {
    while (!rest_.empty() && (is_space(rest_.front()) || rest_.front() == '#')) {
      skip_comment();
      if (!rest_.empty()) rest_.remove_prefix(1);
    }
    if (rest_.empty()) throw CutShort();
    if (!at_digit()) refuse_stray();
    std::int64_t number = 0;
    for (; most_digits > 0 && at_digit(); --most_digits, rest_.remove_prefix(1))
      number = std::min<std::int64_t>(number * 10 + (rest_.front() - '0'), std::numeric_limits<int>::max());
    return static_cast<int>(number);
  }

  // Exactly one space ends a header, since the first pixel may look like another.
  void end_header() {
    skip_comment();
    if (rest_.empty()) throw CutShort();
    if (!is_space(rest_.front())) refuse_stray();
    rest_.remove_prefix(1);
  }

 private:
  static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
  [[noreturn]] static void refuse_stray() {
    throw Error("the picture is damaged: something else stands where a whole number belongs; save it again");
  }

  bool at_digit() const { return !rest_.empty() && rest_.front() >= '0' && rest_.front() <= '9'; }
  void skip_comment() {
    if (rest_.starts_with('#')) rest_.remove_prefix(std::min(rest_.find_first_of("\r\n"), rest_.size()));
  }

  std::string_view rest_;
};

struct Header {
  Shape shape;
  bool is_text = false;
  bool is_bitmap = false;  // a bit for each pixel, and 1 is black
  int maxval = 1;
  std::size_t bytes = 0;

  bool deep() const { return maxval > 255; }
  std::size_t values() const { return std::size_t{1} * shape.width * shape.height * shape.channels; }
  std::size_t bitmap_pitch() const { return divide_up(shape.width, 8); }
  std::size_t least_pixel_bytes() const {
    if (is_text) return values();
    return is_bitmap ? bitmap_pitch() * shape.height : values() * (deep() ? 2 : 1);
  }
};

Header parse_header(std::string_view bytes) {
  if (bytes.size() < 2 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6')
    throw Error("this is no PBM, PGM or PPM; save it again");
  const int kind = bytes[1] - '0';
  Header header{
      .shape = {.channels = kind % 3 == 0 ? 3 : 1}, .is_text = kind <= 3, .is_bitmap = kind % 3 == 1};
  Numbers numbers(bytes.substr(2));
  header.shape.width = numbers.next();
  header.shape.height = numbers.next();
  check_size(header.shape.size());
  if (!header.is_bitmap) header.maxval = numbers.next();
  if (header.maxval < 1 || header.maxval > 65535)
    throw Error(fmt::format("its maxval is {}, and must be 1 to 65535; save it again", header.maxval));
  if (header.deep()) header.shape.type = ValueType::f32;
  numbers.end_header();
  header.bytes = bytes.size() - numbers.rest().size();
  return header;
}

// `value_at(y, i)` is asked for each value of each row, in order.
template <class ValueAt>
Buffer filled(const Header& header, const ValueAt& value_at) {
  std::array<std::uint8_t, 256> levels{};
  for (int value = 0; value <= std::min(header.maxval, 255); ++value)
    levels[value] = static_cast<std::uint8_t>((value * 255 + header.maxval / 2) / header.maxval);
  if (header.is_bitmap) std::swap(levels[0], levels[1]);

  Buffer picture(header.shape);
  const View<float> values = picture.view<float>();
  const MutablePixels pixels = picture.mutable_pixels();
  for (int y = 0; y < pixels.height; ++y) {
    for (int i = 0; i < pixels.row_values(); ++i) {
      const int value = value_at(y, i);
      if (value > header.maxval)
        throw Error(fmt::format("row {} holds {}, which is above its maxval of {}; save it again", y, value,
                                header.maxval));
      if (header.deep()) {
        values.row(y)[i] = static_cast<float>(value);
      } else {
        pixels.row(y)[i] = levels[value];
      }
    }
  }
  return picture;
}

}  // namespace

Buffer parse_pnm(std::string_view bytes) {
  const Header header = parse_header(bytes);
  std::string_view raster = bytes.substr(header.bytes);
  if (raster.size() < header.least_pixel_bytes()) throw CutShort();
  if (header.is_text) {
    Numbers numbers(raster);
    return filled(header, [&](int, int) { return header.is_bitmap ? numbers.next(1) : numbers.next(); });
  }
  // Programs on Windows end the header with two bytes.
  if (bytes.substr(header.bytes - 1, 2) == "\r\n" && raster.size() > header.least_pixel_bytes())
    raster.remove_prefix(1);
  const auto* byte = reinterpret_cast<const std::uint8_t*>(raster.data());
  if (header.is_bitmap)
    return filled(header,
                  [&](int y, int x) { return byte[y * header.bitmap_pitch() + x / 8] >> (7 - x % 8) & 1; });
  return filled(header, [&](int, int) {
    const int first = *byte++;
    return header.deep() ? first << 8 | *byte++ : first;
  });
}

Pictures read_pnm(const std::shared_ptr<const InputFile>& file) {
  Header header;
  try {
    header = parse_header(file->head(max_header_bytes));
  } catch (const CutShort&) {
    if (std::cmp_less_equal(file->size(), max_header_bytes)) throw;
    throw Error("its header is longer than the limit of 64 KB; remove its comments");
  }
  const std::string format = header.shape.channels == 3 ? "PPM" : "PGM";
  // Whatever follows the picture is not read, however large it is.
  constexpr std::size_t most_bytes_per_number = 32;
  const std::size_t bytes =
      2 * max_header_bytes + header.least_pixel_bytes() * (header.is_text ? most_bytes_per_number : 1);
  return {{.size = header.shape.size(),
           .channels = header.shape.channels,
           .format = header.is_bitmap ? "PBM" : format,
           .deep = header.deep()},
          [file, bytes, shape = header.shape](int /*frame*/, const std::stop_token& /*stop*/) {
            Buffer picture = parse_pnm(file->head(bytes));
            if (picture.shape() != shape) throw Error("it has changed; open it again");
            return Decoded{picture};
          }};
}

}  // namespace ks::io

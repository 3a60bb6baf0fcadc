#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "core/base/error.h"
#include "core/base/text.h"
#include "io/file/text_file.h"
#include "io/formats/csv.h"
#include "io/pictures/pnm.h"
#include "io/tracks/start_points.h"
#include "tests/support/support.h"

// Whatever is written in any of a format's forms reads back the same, and damage gives an Error or a valid
// result.
namespace ks::test {
namespace {

using testing::HasSubstr;

constexpr Size frame_size{900, 700};

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  int below(std::size_t limit) { return static_cast<int>(engine_() % limit); }
  std::string one_of(const std::vector<std::string>& choices) { return choices[below(choices.size())]; }

  std::string damaged(std::string bytes) {
    const int place = below(bytes.size());
    if (below(3) == 0) return bytes.substr(0, place);
    return bytes.replace(place, below(3),
                         one_of({"", "\"", ",", "\n", "#", "-", "9999999999", "e99", "\xFF", {'\0'}}));
  }

 private:
  std::mt19937 engine_;
};

Contours random_walls(Dice& dice, double step) {
  Contours contours{{.name = "endo"}, {.name = "epi"}};
  for (Contour& contour : contours) {
    contour.points.resize(1 + dice.below(6));
    for (Point& point : contour.points)
      point = {step * dice.below(frame_size.width), step * dice.below(frame_size.height)};
  }
  return contours;
}

std::string as_some_csv(Dice& dice, const Contours& contours) {
  const std::string separator = dice.one_of({",", ";", "\t", "|"});
  const std::string line_end = dice.one_of({"\n", "\r\n", "\r", "\n\n"});
  const std::string quote = dice.one_of({"", "\""});
  const std::string space = dice.one_of({"", " "});
  const bool decimal_commas = (separator != "," || !quote.empty()) && dice.below(2) == 0;
  const int first_column = dice.below(4);
  std::string text = dice.one_of({"", "\xEF\xBB\xBF"}) + dice.one_of({"", "Points, first frame" + line_end});
  const auto add_row = [&](const std::array<std::string, 4>& cells) {
    for (int i = 0; i < 4; ++i)
      text += fmt::format("{0}{1}{2}{1}{0}{3}", space, quote, cells[(first_column + i) % 4],
                          i < 3 ? separator : line_end);
  };
  const auto number = [&](double value) {
    std::string digits = fmt::format("{}", value);
    if (decimal_commas) std::ranges::replace(digits, '.', ',');
    return digits;
  };
  add_row({dice.one_of({"contour", "Contour"}), dice.one_of({"x", "X (px)"}), "y", "note"});
  for (const Contour& contour : contours) {
    for (const Point point : contour.points)
      add_row({contour.name, number(point.x), number(point.y), dice.one_of({"", "a b"})});
  }
  return text;
}

std::string as_some_rodinia(Dice& dice, const Contours& contours) {
  std::string text =
      fmt::format("25 40 10 0.87\n{} {}", contours[0].points.size(), contours[1].points.size());
  for (const Contour& contour : contours) {
    for (const auto axis : {&Point::y, &Point::x}) {
      for (const Point point : contour.points)
        text += fmt::format("{}{}", dice.one_of({" ", "\t", "\r\n"}), point.*axis + 1);
    }
  }
  return text;
}

Contours parse(const std::string& bytes) {
  return io::parse_start_points(io::decode_text(bytes), {.size = frame_size, .frames = 10}).contours;
}

void expect_valid_or_refused(const std::string& bytes) {
  try {
    for (const Contour& contour : parse(bytes)) {
      for (const Point point : contour.points) EXPECT_TRUE(is_inside(point, frame_size)) << bytes;
    }
  } catch (const Error& error) {
    EXPECT_STRNE(error.what(), "");
  }
}

TEST(ParserProperties, StartPointsReadBackInEveryForm) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    const bool rodinia = seed % 3 == 0;
    const Contours contours = random_walls(dice, rodinia ? 1 : 0.25);
    const std::string text = rodinia ? as_some_rodinia(dice, contours) : as_some_csv(dice, contours);
    ASSERT_EQ(parse(text), contours) << "seed " << seed << ":\n" << text;
    for (int i = 0; i < 5; ++i) expect_valid_or_refused(dice.damaged(text));
  }
}

constexpr std::array<std::string_view, 2> two_columns{"name", "x"};

TEST(ParserProperties, AnyNameReadsBackAndIsNoFormula) {
  Dice dice(1);
  for (int i = 0; i < 1000; ++i) {
    std::string name;
    for (int left = dice.below(5); left >= 0; --left)
      name += dice.one_of({"a", "=", "-", "@", "+", "\"", ",", ";", "\n", " ", "#"});
    const std::string cell = io::csv_text(name);
    const std::size_t first = cell.find_first_not_of("\" \n");
    if (first != std::string::npos && name.find('"') == std::string::npos) {
      ASSERT_NE(cell.find_first_of("=+-@"), first) << cell;
    }
    const io::CsvTable table("name,x\n" + cell + ",1\n", two_columns);
    ASSERT_EQ(table.rows().size(), 1) << cell;
    ASSERT_EQ(table.cell(table.rows().front(), "name"), trim(name)) << cell;
  }
}

TEST(CsvTable, RefusesStrayQuotesAndWhatIsPastTheLimits) {
  const auto refusal = [](const std::string& text) {
    return error_of([&] { io::CsvTable(text, two_columns); });
  };
  EXPECT_THAT(refusal("name,x\na,1\n\"b,2\n"), HasSubstr("line 3 opens a quote"));
  EXPECT_THAT(refusal("name,x\n\"a,1\nb,2\n\"c\",3\n"), HasSubstr("line 2 opens a quote"));
  EXPECT_THAT(refusal("name" + std::string(1000, ',') + "x\n"), HasSubstr("1001 columns"));
  EXPECT_THAT(refusal("name,x\n\"" + std::string(1'000'000, '\n') + "\",1\n"), HasSubstr("1000000 lines"));
}

// Returns the file, and what it must read as.
std::pair<std::string, Buffer> random_pnm(Dice& dice) {
  const int kind = 1 + dice.below(6);
  const bool bitmap = kind % 3 == 1;
  const int maxval = bitmap ? 1 : 1 + dice.below(dice.below(2) == 0 ? 255 : 65535);
  const Shape shape{1 + dice.below(12), 1 + dice.below(4), kind % 3 == 0 ? 3 : 1,
                    maxval > 255 ? ValueType::f32 : ValueType::u8};
  const auto gap = [&] { return dice.one_of({" ", "\n", "\r\n", "\t", " # 7 7\n", "#\n"}); };
  std::string bytes = fmt::format("P{}{}{}", kind, gap(), shape.width);
  bytes += gap() + std::to_string(shape.height);
  if (!bitmap) bytes += gap() + std::to_string(maxval);
  bytes += dice.one_of({" ", "\n", "\r\n"});

  Buffer expected(shape);
  const int row_values = shape.width * shape.channels;
  for (int index = 0; index < row_values * shape.height; ++index) {
    const int y = index / row_values;
    const int i = index % row_values;
    const int value = dice.below(maxval + 1);
    if (kind <= 3) {
      bytes += std::to_string(value) + gap();
    } else if (bitmap) {
      if (i % 8 == 0) bytes += '\0';
      bytes.back() = static_cast<char>(bytes.back() | value << (7 - i % 8));
    } else {
      if (maxval > 255) bytes += static_cast<char>(value >> 8);
      bytes += static_cast<char>(value);
    }
    if (maxval > 255) {
      expected.view<float>().row(y)[i] = static_cast<float>(value);
    } else {
      expected.mutable_pixels().row(y)[i] =
          static_cast<std::uint8_t>(std::lround(255.0 * (bitmap ? 1 - value : value) / maxval));
    }
  }
  return {bytes, expected};
}

TEST(ParserProperties, PnmReadsBackInEveryForm) {
  for (unsigned seed = 0; seed < 300; ++seed) {
    Dice dice(seed);
    const auto [bytes, expected] = random_pnm(dice);
    ASSERT_TRUE(same_values(io::parse_pnm(bytes), expected)) << "seed " << seed;
    const std::string damaged = dice.damaged(bytes);
    try {
      EXPECT_LE(io::parse_pnm(damaged).shape().bytes(), 8 * damaged.size()) << "seed " << seed;
    } catch (const Error& error) {
      EXPECT_STRNE(error.what(), "");
    }
  }
}

}  // namespace
}  // namespace ks::test

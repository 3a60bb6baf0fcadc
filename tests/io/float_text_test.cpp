#include "io/formats/float_text.h"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <vector>

namespace ks::test {
namespace {

TEST(FloatText, GivesEveryFloatBack) {
  std::vector<float> values{0, -9.8765432e15F, -1.2345678e-4F};
  for (const float edge : {1.0F, 0.1F, 0.01F, 0.001F, 0.0001F})
    values.insert(values.end(), {std::nextafter(edge, 0.0F), edge, std::nextafter(edge, 2.0F)});
  for (std::uint32_t bits = 1; bits < 0x7F80'0000; bits += 100'003)
    values.push_back(std::bit_cast<float>(bits));
  std::string text;
  io::append_floats(text, values);
  char* place = text.data();
  for (const float value : values) {
    ASSERT_EQ(std::strtof(place, &place), value);
    ASSERT_EQ(*place++, ',');
  }
  EXPECT_EQ(*place, '\0');
}

}  // namespace
}  // namespace ks::test

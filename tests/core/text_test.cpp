#include "core/base/text.h"

#include <gtest/gtest.h>

namespace ks::test {
namespace {

std::string within(std::size_t callbacks, const std::string& words) {
  return broken_at_spaces(words, [&](std::string_view line) { return line.size() <= callbacks; });
}

TEST(BrokenAtSpaces, KeepsNumbersAndFileNamesWhole) {
  EXPECT_EQ(within(11, "peaks at 0.89 in heart.avi"), "peaks at\n0.89 in\nheart.avi");
  EXPECT_EQ(within(13, "peaks at 0.89 in heart.avi"), "peaks at 0.89\nin heart.avi");
}

TEST(BrokenAtSpaces, CountsFromTheBreaksThatAreThere) {
  EXPECT_EQ(within(5, "\nab\ncd ef gh"), "\nab\ncd ef\ngh");
}

TEST(BrokenAtSpaces, GivesAWordThatIsTooLongALineOfItsOwn) {
  EXPECT_EQ(within(4, "a photographs b c"), "a\nphotographs\nb c");
  EXPECT_EQ(within(4, ""), "");
}

}  // namespace
}  // namespace ks::test

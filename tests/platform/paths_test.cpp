#include "platform/paths.h"

#include "platform/shell.h"
#include "platform/text.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

TEST(Paths, ThePortableWayToAFileHasSlashesAndLeadsThere) {
  const TemporaryFolder folder;
  const std::filesystem::path file = platform::resolved(folder / "a" / "ü" / "b.png");
  const std::filesystem::path from = platform::resolved(folder / "c");
  EXPECT_EQ(platform::portable_path(file, from), "../a/ü/b.png");
  EXPECT_EQ(platform::normal(platform::joined(from, "../a/ü/b.png")), file);
}

TEST(Paths, NarrowStringsAreUtf8BothWays) {
  const std::string name = "é水😀.png";
  EXPECT_EQ(std::filesystem::path(name), std::filesystem::path(u8"é水😀.png"));
  EXPECT_EQ(std::filesystem::path(name).string(), name);
}

TEST(Paths, ADriveOrAShareIsNeverLeftByDots) {
  if (!on_windows) GTEST_SKIP() << "only Windows has drives";
  EXPECT_EQ(platform::portable_path(R"(D:\a\b.png)", R"(C:\a)"), R"(D:\a\b.png)");
  EXPECT_EQ(platform::portable_path(R"(c:\a\b.png)", R"(C:\a)"), "b.png");
  EXPECT_EQ(platform::portable_path(R"(\\lab\one\b.png)", R"(\\lab\two)"), R"(\\lab\one\b.png)");
  EXPECT_EQ(platform::portable_path(R"(\\lab\one\b.png)", R"(\\lab\one\a)"), "../b.png");
  EXPECT_EQ(platform::normal(platform::joined("C:/a", R"(\\lab\one\a\..\b.png)")).string(),
            R"(\\lab\one\b.png)");
  EXPECT_EQ(platform::absolute(R"(\\lab\one\b.png)").string(), R"(\\lab\one\b.png)");
}

TEST(Text, EachEncodingGivesTheSameUtf8AndAWrongOneNothing) {
  using enum platform::Encoding;
  using namespace std::string_literals;
  EXPECT_EQ(platform::to_utf8("é€", utf8), "é€");
  EXPECT_EQ(platform::to_utf8("\xE9\x80", windows_1252), "é€");
  EXPECT_EQ(platform::to_utf8("\xE9\x00\xAC\x20"s, utf16_little_endian), "é€");
  EXPECT_EQ(platform::to_utf8("\x00\xE9\x20\xAC"s, utf16_big_endian), "é€");
  EXPECT_EQ(platform::to_utf8("", utf8), "");
  EXPECT_FALSE(platform::to_utf8("\xE9\x80", utf8));
  EXPECT_FALSE(platform::to_utf8("\xE9\x00\xAC"s, utf16_little_endian));
  EXPECT_FALSE(platform::to_utf8("\x00\xD8\x41\x00"s, utf16_little_endian));
}

TEST(Shell, QuotesAndSequencesAreThoseOfTheSystemsShell) {
  EXPECT_EQ(platform::quoted_for_shell("a/b.png"), "a/b.png");
  EXPECT_EQ(platform::quoted_for_shell("it's $5"), on_windows ? "'it''s $5'" : R"('it'\''s $5')");
  EXPECT_EQ(platform::quoted_for_shell("it’s"), on_windows ? "'it’’s'" : "'it’s'");
  EXPECT_EQ(platform::in_sequence({"a", "b", "c"}),
            on_windows ? "a; if ($?) { b; if ($?) { c } }" : "a && b && c");
}

}  // namespace
}  // namespace ks::test

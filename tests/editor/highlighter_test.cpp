#include "ui/editor/highlighter.h"

#include <gmock/gmock.h>

#include <array>
#include <random>

namespace ks::ui::code {
namespace {

// A letter for each byte, in the order of Syntax.
std::string letters_for(std::string_view text, std::span<const std::string_view> prefixes = {}) {
  std::string letters;
  for (const Syntax syntax : highlight(text, prefixes)) letters += ".ktunscpd"[static_cast<int>(syntax)];
  return letters;
}

TEST(Highlighter, KnowsWords) {
  EXPECT_EQ(letters_for("__global__ void f(const uchar4* p)"), "uuuuuuuuuu.tttt...kkkkk.tttttt....");
  EXPECT_EQ(letters_for("threadIdx.x atomicAdd atomic iffy"), "uuuuuuuuu...uuuuuuuuu............");
  EXPECT_EQ(letters_for("HWY_A b", std::array<std::string_view, 1>{"HWY_"}), "uuuuu..");
}

TEST(Highlighter, KnowsNumbers) {
  EXPECT_EQ(letters_for("1.5e-3f+.5-0xFFu x2 1'000"), "nnnnnnn.nn.nnnnn....nnnnn");
}

TEST(Highlighter, KnowsStrings) {
  EXPECT_EQ(letters_for(R"("a\"//" '"' b)"), "sssssss.sss..");
  EXPECT_EQ(letters_for("\"open\nint"), "sssss.ttt");
}

TEST(Highlighter, KnowsComments) {
  EXPECT_EQ(letters_for("a /* int\n// */ 1"), "..cccccccccccc.n");
  EXPECT_EQ(letters_for("/*/ 1"), "ccccc");
  EXPECT_EQ(letters_for("// /*\n1"), "ccccc.n");
  EXPECT_EQ(letters_for("// \\\n1\n1"), "cccccc.n");
}

TEST(Highlighter, KnowsWhatStartsALine) {
  EXPECT_EQ(letters_for(" //@ a\nb //@"), ".ddddd...ccc");
  EXPECT_EQ(letters_for("# define A 1\na # b"), "pppppppp...n......");
  EXPECT_EQ(letters_for("#include <a.h>\na<b>"), "pppppppp.sssss.....");
}

TEST(Highlighter, MatchesBracketsInCodeOnly) {
  const std::string_view text = "f(a[')'], /* ( */ (b)) {";
  const std::vector<Syntax> syntax = highlight(text);
  EXPECT_EQ(matching_bracket(text, syntax, 1), 21);
  EXPECT_EQ(matching_bracket(text, syntax, 21), 1);
  EXPECT_EQ(matching_bracket(text, syntax, 3), 7);
  for (const std::size_t at : {0, 5, 13, 23, 24}) EXPECT_EQ(matching_bracket(text, syntax, at), std::nullopt);
  EXPECT_EQ(matching_bracket("a)", highlight("a)"), 1), std::nullopt);
}

TEST(Highlighter, CoversEachByteOfAnyText) {
  constexpr std::string_view bytes = "/*@\"'\\#<.1e+a \r\n\xC3";
  for (unsigned seed = 0; seed < 5000; ++seed) {
    std::minstd_rand random(seed);
    std::string text(random() % 12, ' ');
    for (char& c : text) c = bytes[random() % bytes.size()];
    ASSERT_EQ(highlight(text).size(), text.size()) << text;
  }
}

}  // namespace
}  // namespace ks::ui::code

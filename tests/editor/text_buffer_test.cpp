#include "ui/editor/text_buffer.h"

#include <gmock/gmock.h>

#include <array>
#include <random>

#include "ui/editor/line_follower.h"
#include "ui/editor/text_commands.h"
#include "ui/editor/text_search.h"

namespace ks::ui::code {
namespace {

// In these texts, '|' stands for the cursor and '^' for the other end of a selection.
TextBuffer buffer_of(std::string text) {
  std::size_t cursor = text.find('|');
  text.erase(cursor, 1);
  const std::size_t anchor = text.find('^');
  if (anchor != std::string::npos) text.erase(anchor, 1);
  if (anchor < cursor) --cursor;
  TextBuffer buffer;
  buffer.open(text);
  buffer.select({anchor != std::string::npos ? anchor : cursor, cursor});
  return buffer;
}

std::string marked(const TextBuffer& buffer) {
  const auto [anchor, cursor] = buffer.selection();
  std::string text = buffer.text();
  text.insert(cursor, "|");
  if (anchor != cursor) text.insert(anchor > cursor ? anchor + 1 : anchor, "^");
  return text;
}

template <class Command, class... Arguments>
std::string after(const std::string& text, Command command, Arguments... arguments) {
  TextBuffer buffer = buffer_of(text);
  std::invoke(command, buffer, arguments...);
  return marked(buffer);
}

void type_each(TextBuffer& buffer, std::string_view letters) {
  for (const char& letter : letters) type(buffer, {&letter, 1});
}

TEST(TextBuffer, StepsOverWholeCharacters) {
  EXPECT_EQ(after("|é€", move_right, Stride::character, false), "é|€");
  EXPECT_EQ(after("a😀|", erase_left, Stride::character), "a|");
  EXPECT_EQ(after("a|\r\nb", move_right, Stride::character, false), "a\r\n|b");
  EXPECT_EQ(after("|a\r\nb", move_to_line_end, false), "a|\r\nb");
  EXPECT_EQ(after("|€", &TextBuffer::move_to, std::size_t{2}, false), "|€");
}

TEST(TextBuffer, TakesEachInvalidByteAsACharacter) {
  EXPECT_EQ(after("|\xE2\x82z", move_right, Stride::character, false), "\xE2|\x82z");
  EXPECT_EQ(after("é\xA9|", erase_left, Stride::character), "é|");
  EXPECT_EQ(columns_in("\xC0\x80\xED\xA0\x80\xFF"), 6);
}

TEST(TextBuffer, TabsReachTheNextFourthColumn) {
  EXPECT_EQ(columns_in("\ta\tb"), 9);
  EXPECT_EQ(after("\t|a\n12345", &TextBuffer::move_by_rows, 1, false), "\ta\n1234|5");
}

TEST(TextBuffer, KeepsItsColumnAcrossShortLines) {
  TextBuffer buffer = buffer_of("abc|d\na\nabcd");
  buffer.move_by_rows(1, false);
  buffer.move_by_rows(1, false);
  EXPECT_EQ(marked(buffer), "abcd\na\nabc|d");
  buffer.move_by_rows(1, true);
  EXPECT_EQ(marked(buffer), "abcd\na\nabc^d|");
}

std::vector<std::string> rows_of(const std::string& text, int columns) {
  TextBuffer buffer;
  buffer.open(text);
  buffer.wrap_at(columns);
  std::vector<std::string> rows;
  for (const Row& row : buffer.rows())
    rows.push_back(std::string(row.indent, '>').append(buffer.part(row.span)));
  return rows;
}

TEST(TextBuffer, WrapsAfterBlanksAndIndentsTheRest) {
  using testing::ElementsAre;
  EXPECT_THAT(rows_of("  int x = a + bcd;\r\n\nz", 13), ElementsAre("  int x = a + ", ">>>>bcd;", "", "z"));
  EXPECT_THAT(rows_of("  abcdéfghijklm", 9), ElementsAre("  abcdéfg", ">>>hijklm"));
  EXPECT_THAT(rows_of("a" + std::string(14, ' '), 9), ElementsAre("a        ", ">>      "));
}

TEST(TextBuffer, MovesThroughTheRowsOfAWrappedLine) {
  TextBuffer buffer = buffer_of("12345678|\naaaa bbbbb cc\n123456789");
  buffer.wrap_at(9);
  for (const char* expected :
       {"12345678\naaaa| bbbbb cc\n123456789", "12345678\naaaa bbbbb| cc\n123456789",
        "12345678\naaaa bbbbb cc|\n123456789", "12345678\naaaa bbbbb cc\n12345678|9"}) {
    buffer.move_by_rows(1, false);
    EXPECT_EQ(marked(buffer), expected);
  }
}

TEST(TextBuffer, MovesByWords) {
  EXPECT_EQ(after("a|  thread_1.x", move_right, Stride::word, false), "a  thread_1|.x");
  EXPECT_EQ(after("a += |b", move_left, Stride::word, true), "a |+= ^b");
  EXPECT_EQ(after("a\n|b", move_left, Stride::word, false), "a|\nb");
  EXPECT_EQ(after("int sum|;", erase_left, Stride::word), "int |;");
  EXPECT_EQ(word_at("a[index]", 4), (Span{2, 7}));
}

TEST(TextBuffer, HomeAlternates) {
  EXPECT_EQ(after("  ab|", move_home, false), "  |ab");
  EXPECT_EQ(after("  |ab", move_home, false), "|  ab");
  EXPECT_EQ(after("|  ab", move_home, false), "  |ab");
}

TEST(TextBuffer, IndentsNewLines) {
  EXPECT_EQ(after("  a;|", break_line), "  a;\n  |");
  EXPECT_EQ(after("  if (a) {|}", break_line), "  if (a) {\n    |\n  }");
  EXPECT_EQ(after("f() {\n\tif (a) {|", break_line), "f() {\n\tif (a) {\n\t\t|");
  EXPECT_EQ(after("  |", break_line), "\n  |");
  EXPECT_EQ(after("  {\n    a;\n    |", type, "}"), "  {\n    a;\n  }|");
  EXPECT_EQ(after("  {\n    a;\n  |", type, "}"), "  {\n    a;\n  }|");
  EXPECT_EQ(after("    |a", erase_left, Stride::character), "  |a");
}

TEST(TextBuffer, IndentsSelectedLines) {
  EXPECT_EQ(after("a|b", indent), "a |b");
  EXPECT_EQ(after("^a\n\nb\n|c", indent), "^  a\n\n  b\n|c");
  EXPECT_EQ(after("   a|a\n\tb\nc^", unindent), "  a|a\nb\nc^");
}

TEST(TextBuffer, TogglesComments) {
  EXPECT_EQ(after("  a^a\n\n    b|", toggle_comment), "  // a^a\n\n  //   b|");
  EXPECT_EQ(after("  // a^a\n\n  //b|", toggle_comment), "  a^a\n\n  b|");
  EXPECT_EQ(after("^// a\nb|", toggle_comment), "^// // a\n// b|");
  EXPECT_EQ(after("//@ launch|", toggle_comment), "// //@ launch|");
}

TEST(TextBuffer, PastesLineFeedsAndKeepsOtherBytes) {
  EXPECT_EQ(after("^x|", paste, "a\r\nb\rc\xFF"), "a\nb\nc\xFF|");
}

TEST(TextBuffer, RefusesToGrowPastTheLimit) {
  TextBuffer buffer = buffer_of("abcde|");
  buffer.set_limit(3);
  paste(buffer, "f");
  EXPECT_TRUE(buffer.take_refusal());
  erase_left(buffer, Stride::character);
  EXPECT_FALSE(buffer.take_refusal());
  buffer.set_limit(5);
  type_each(buffer, "xy");
  EXPECT_EQ(marked(buffer), "abcdx|");
}

TEST(TextBuffer, UndoesTypingAWordAtATime) {
  TextBuffer buffer = buffer_of("^old|");
  type_each(buffer, "int sum");
  erase_left(buffer, Stride::character);
  erase_left(buffer, Stride::character);
  for (const char* expected : {"int sum|", "int |", "^old|", "^old|"}) {
    buffer.undo();
    EXPECT_EQ(marked(buffer), expected);
  }
  buffer.redo();
  type_each(buffer, "x");
  buffer.redo();
  EXPECT_EQ(marked(buffer), "int x|");
  buffer.open("new");
  buffer.undo();
  EXPECT_EQ(marked(buffer), "|new");
}

TEST(TextBuffer, KeepsTheCursorWhenChangedFromOutside) {
  EXPECT_EQ(after("a\nb|c", &TextBuffer::replace_text, "new\na\nbc"), "new\na\nb|c");
  EXPECT_EQ(after("a\nb|c\nd", &TextBuffer::replace_text, "xx\nbc\ny"), "xx\nb|c\ny");
  TextBuffer buffer = buffer_of("é|");
  buffer.replace_text("è");
  buffer.replace_text("è");
  buffer.undo();
  EXPECT_EQ(marked(buffer), "é|");
}

TEST(TextSearch, FindsInAnyCaseAndGoesRound) {
  TextBuffer buffer = buffer_of("Tile ti|le TILE");
  const std::vector<Span> matches = find_all(buffer.text(), "tiLe");
  select_next_match(buffer, matches);
  EXPECT_EQ(marked(buffer), "Tile tile ^TILE|");
  select_next_match(buffer, matches);
  EXPECT_EQ(marked(buffer), "^Tile| tile TILE");
  select_previous_match(buffer, matches);
  EXPECT_EQ(marked(buffer), "Tile tile ^TILE|");
  EXPECT_EQ(find_all("aaaaa", "aa").size(), 2);
  EXPECT_THAT(find_all("é", "\xA9"), testing::IsEmpty());
  EXPECT_THAT(find_all("a", ""), testing::IsEmpty());
}

TEST(TextSearch, Replaces) {
  EXPECT_EQ(after("|a b a", replace_match, "a", "aa"), "^a| b a");
  EXPECT_EQ(after("^a| b a", replace_match, "a", "aa"), "aa b ^a|");
  TextBuffer buffer = buffer_of("a b| A");
  replace_all(buffer, "a", "aa");
  EXPECT_EQ(marked(buffer), "aa b| aa");
  buffer.undo();
  EXPECT_EQ(marked(buffer), "a b| A");
}

// Where the lines are after the command, with '-' for a removed one.
template <class Command>
std::string lines_after(const std::string& text, Command command) {
  TextBuffer buffer = buffer_of(text);
  LineFollower follower;
  follower.start_from(buffer);
  command(buffer);
  follower.follow(buffer, buffer.take_line_shifts());
  std::string places;
  for (int line = 0; const auto place = follower.place_of(line); ++line)
    places += place->removed ? "-" : std::to_string(place->line);
  return places;
}

TEST(LineFollower, FollowsInsertedAndRemovedLines) {
  const auto erase = [](TextBuffer& buffer) { erase_left(buffer, Stride::character); };
  EXPECT_EQ(lines_after("a\nb|\nc", break_line), "013");
  EXPECT_EQ(lines_after("a\n  |b\nc", break_line), "023");
  EXPECT_EQ(lines_after("a\n^b\n|c", erase), "0-1");
  EXPECT_EQ(lines_after("a^\nb|\nc", erase), "0-1");
  EXPECT_EQ(lines_after("a\n\n|c", erase), "0-1");
  EXPECT_EQ(lines_after("^a\nb\nc|", toggle_comment), "012");
  const auto erase_and_undo = [&](TextBuffer& buffer) {
    erase(buffer);
    buffer.undo();
  };
  EXPECT_EQ(lines_after("a\n^b\n|c", erase_and_undo), "012");
}

// Makes an edit whose result a plain string predicts, or else one that is tested above.
void edit_at_random(TextBuffer& buffer, std::string& model, std::mt19937& random) {
  constexpr auto pieces = std::to_array<std::string_view>(
      {"a", "word", " ", "\t", "\n", "{", "//", "é", "😀", "\xE2\x82", "\xAC", "\xFF", "x\n  y"});
  const std::string_view piece = pieces[random() % pieces.size()];
  const auto [begin, end] = buffer.selection().span();
  const auto choice = random() % 10;
  if (choice < 4) {
    choice == 0 ? paste(buffer, piece) : type(buffer, piece);
    model.replace(begin, end - begin, piece);
  } else if (choice == 4) {
    erase_right(buffer, Stride::character);
    model.erase(begin, (begin == end ? next_character(model, begin) : end) - begin);
  } else if (choice == 5) {
    model.insert(random() % (model.size() + 1), random() % 4 == 0 ? "\r\n" : piece);
    buffer.replace_text(model);
  } else if (choice == 6) {
    erase_left(buffer, random() % 2 == 0 ? Stride::word : Stride::character);
    model = buffer.text();
  } else {
    std::array{break_line, indent, unindent, toggle_comment}[random() % 4](buffer);
    model = buffer.text();
  }
}

void expect_consistent(const TextBuffer& buffer) {
  const std::string& text = buffer.text();
  EXPECT_EQ(buffer.line_count(), std::ranges::count(text, '\n') + 1);
  EXPECT_EQ(buffer.line_of(buffer.cursor()), std::ranges::count(text.substr(0, buffer.cursor()), '\n'));
  for (const std::size_t place : {buffer.selection().anchor, buffer.cursor()}) {
    std::size_t gap = 0;
    while (gap < std::min(place, text.size())) gap = next_character(text, gap);
    EXPECT_EQ(gap, place);
  }
  std::vector<std::string> lines(buffer.line_count());
  for (const Row& row : buffer.rows()) lines.at(row.line) += buffer.part(row.span);
  for (int line = 0; line < buffer.line_count(); ++line) EXPECT_EQ(lines[line], buffer.line(line));
}

// Each undo must give an earlier text than the one before, and the redos the same texts in reverse.
void expect_history(TextBuffer& buffer, std::vector<std::string> texts) {
  std::vector<std::string> passed{buffer.text()};
  for (std::size_t revision = buffer.revision(); buffer.undo(), buffer.revision() != revision++;) {
    texts.pop_back();
    while (!texts.empty() && texts.back() != buffer.text()) texts.pop_back();
    ASSERT_FALSE(texts.empty());
    expect_consistent(buffer);
    passed.push_back(buffer.text());
  }
  EXPECT_EQ(buffer.text(), texts.front());
  for (; !passed.empty(); passed.pop_back(), buffer.redo()) ASSERT_EQ(buffer.text(), passed.back());
}

TEST(TextBuffer, RandomEditsMatchAPlainStringAndCanBeUndone) {
  for (unsigned seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    TextBuffer buffer;
    buffer.wrap_at(static_cast<int>(8 + seed % 30));
    std::string model;
    std::vector<std::string> texts{model};
    for (int step = 0; step < 200; ++step) {
      if (random() % 3 == 0) buffer.move_to(random() % (model.size() + 1), random() % 4 == 0);
      if (random() % 9 == 0) buffer.move_by_rows(static_cast<int>(random() % 5) - 2, random() % 4 == 0);
      edit_at_random(buffer, model, random);
      ASSERT_EQ(buffer.text(), model);
      expect_consistent(buffer);
      texts.push_back(model);
    }
    expect_history(buffer, texts);
  }
}

}  // namespace
}  // namespace ks::ui::code

#include "io/tracks/start_points.h"

#include <gmock/gmock.h>

#include "io/file/text_file.h"
#include "io/formats/csv.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

io::StartPoints parse_points(const std::string& bytes) {
  return io::parse_start_points(io::decode_text(bytes),
                                {.size = {100, 80}, .frames = 5, .format = "", .warnings = {}});
}

std::string points_refusal(const std::string& bytes) {
  return error_of([&] { parse_points(bytes); });
}

std::string as_utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

TEST(StartPoints, AFileAsPeopleSaveItEqualsACleanOne) {
  const Contours expected{{"endo", true, {{1.5, 2}, {3, 4.25}}}, {"epi", true, {{5, 6}}}};
  const std::string clean = "contour,x,y\nendo,1.5,2\nendo,3,4.25\nepi,5,6\n";
  for (const std::string& saved : std::vector<std::string>{
           clean, as_utf16(clean), clean + "# made by Ann, 3 May, rev 2, final\n",
           "\xEF\xBB\xBF\"contour\",\"x\",\"y\"\r\n\"endo\",\"1,5\",2\r\nendo,3,4.25\r\nepi,5,6",
           "sep=;\nContour;X;Y\nENDO;1,5;2\nEndo;3;4,25\n;;\nEpi;5;6\n\n",
           "Wall points, first frame\r\ry\tnote\tx\tcontour\r2\ta\t1.5\tendo\r4.25\t\t3\tendo\r6\t\t5\tepi\r",
           " contour , x (px) , y (px) ,\n endo , +1.50 , 2e0 ,\n# outer\nepi,5,6,\nendo,3,4.25,\n"}) {
    EXPECT_EQ(parse_points(saved).contours, expected) << saved;
  }
}

TEST(StartPoints, KeepsOtherNamesAndOpenContours) {
  EXPECT_EQ(parse_points("contour,x,y\n# 1,1,2\n#2,3,4\n").contours,
            (Contours{{"# 1", true, {{1, 2}}}, {"#2", true, {{3, 4}}}}));
  EXPECT_EQ(
      parse_points("contour,x,y,closed,frame\n\"Valve, \"\"tip\"\"\",1,2,0,0\nSe\xE9l,3,4,,\n").contours,
      (Contours{{"Valve, \"tip\"", false, {{1, 2}}}, {"Se\xC3\xA9l", true, {{3, 4}}}}));
}

TEST(StartPoints, RodiniasRowsAndColumnsCountFromOne) {
  const io::StartPoints start = parse_points("12 30 8 0.5\r\n2 1\r\n10 20\r\n30 40\r\n80\r\n100\r\n");
  EXPECT_EQ(start.contours, (Contours{{"endo", true, {{29, 9}, {39, 19}}}, {"epi", true, {{99, 79}}}}));
  Parameters tracking = parameters_from("track --method classic");
  start.apply_constants(tracking);
  EXPECT_EQ(tracking.flags(), "--method classic --template 12 --search 30 --max-move 8 --alpha 0.5");
}

TEST(StartPoints, ARefusalNamesTheLineAndTheCause) {
  EXPECT_THAT(points_refusal("contour,x,y\nendo,1,2\n\nendo,abc,2\n"),
              HasSubstr("line 4: x must be a number, not 'abc'"));
  EXPECT_THAT(points_refusal("contour,x,y\nendo,99.5,2\n"),
              HasSubstr("line 2: the point (99.5, 2) is outside"));
  EXPECT_THAT(points_refusal("contour,x,y\nendo,1,5,2,5\n"), HasSubstr("line 2 has 5 values for 3 columns"));
  EXPECT_THAT(points_refusal("contour,x,y\nendo,1\n"), HasSubstr("line 2: y must be a number"));
  EXPECT_THAT(points_refusal("contour,x,y,frame\nendo,1,2,7\n"),
              HasSubstr("line 2: the clip has no frame 7"));
  EXPECT_THAT(points_refusal("contour,x,y,closed\na,1,2,0\na,1,2,1\n"),
              HasSubstr("line 3: the contour a is both"));
  EXPECT_THAT(points_refusal("contour,x,x,y\na,1,2,3\n"), HasSubstr("two columns are named x"));
  EXPECT_THAT(points_refusal("name,x,y\nendo,1,2\n"), HasSubstr("contour,x,y"));
  EXPECT_THAT(points_refusal("contour,x,y\n"), HasSubstr("no points"));
  EXPECT_THAT(points_refusal("25 40 10 0.87\n2 0\n1 2\n3\n"), HasSubstr("need 4 numbers"));
  EXPECT_THAT(points_refusal("25 40 10 7\n1 0\n1\n1\n"), HasSubstr("line 1: alpha must be"));
  EXPECT_THAT(points_refusal("25 40 10 0.87\n2000000000 2000000000\n"), HasSubstr("the limit is 10000"));
}

TEST(CsvText, StaysTextInASpreadsheet) {
  EXPECT_EQ(io::csv_text("endo"), "endo");
  EXPECT_EQ(io::csv_text("a,\"b\""), "\"a,\"\"b\"\"\"");
  EXPECT_EQ(io::csv_text("=1+1"), "\"'=1+1\"");
}

}  // namespace
}  // namespace ks::test

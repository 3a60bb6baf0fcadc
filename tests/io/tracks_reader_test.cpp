#include "io/tracks/tracks_reader.h"

#include <gmock/gmock.h>

#include "core/tracking/track_review.h"
#include "io/file/text_file.h"
#include "io/tracks/start_points.h"
#include "io/tracks/tracks_writer.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

SourceInfo clip() {
  return {.size = {656, 744}, .frames = 104};
}

Tracks tracks_in(const std::string& bytes) {
  return io::parse_tracks(io::decode_text(bytes), clip());
}

TEST(TracksReader, AFileAsPeopleSaveItEqualsACleanOne) {
  const std::vector<std::vector<TrackedPoint>> expected{{{1.5, 2}, {3, 4}},
                                                        {{2, 2.5, 0.25, PointState::lost}, {3, 5}}};
  for (const char* saved :
       {"frame,contour,point,x,y,score,state\n0,endo,0,1.5,2,1,ok\n0,endo,1,3,4,1,ok\n1,endo,0,2,2.5,0.25,"
        "lost\n1,endo,1,3,5,1,ok\n",
        "\xEF\xBB\xBFMy "
        "tracks\r\n\r\nY;X;Point;Contour;Frame;State;Score\r\n5;3;1;ENDO;1;;\r\n2,5;2;0;Endo;1;Lost;0,25\r\n"
        "2;1,5;0;endo;0;OK;1\r\n;;;;;;\r\n4;3;1;\"endo\";0,0;;\r\n"}) {
    EXPECT_TRUE(io::holds_tracks(io::decode_text(saved)));
    EXPECT_EQ(tracks_in(saved).frames, expected) << saved;
  }
}

TEST(TracksReader, RodiniasResultStartsAtItsInput) {
  const Tracks tracks = io::read_tracks("tests/data/heart.rodinia.txt", clip());
  EXPECT_EQ(tracks.start, io::read_start_points("tests/data/heart.input.txt", clip()).contours);
  EXPECT_EQ(tracks.tracked_frames(), 104);
}

TEST(TracksReader, ARefusalNamesTheLine) {
  const auto tracks_refusal = [](const std::string& rows) {
    return error_of([&] { tracks_in("frame,contour,point,x,y\n" + rows); });
  };
  EXPECT_THAT(tracks_refusal("0,a,0,1,1\n104,a,0,1,1\n"), HasSubstr("line 3: the clip has no frame 104"));
  EXPECT_THAT(tracks_refusal("0,a,0,1,1\n0,a,0,2,2\n"), HasSubstr("line 3: a point 0 is in frame 0 twice"));
  EXPECT_THAT(tracks_refusal("0,a,1,1,1\n"), HasSubstr("points count from 0"));
  EXPECT_THAT(tracks_refusal("0,a,99999999,1,1\n"), HasSubstr("line 2: the limit is 10000 points"));
}

TEST(StartPoints, AreSavedWithTheirFramesAndCorrections) {
  const Contours contours{{"=a, \"b\"", false, {{1.25, 2}, {3, 4}}, 7, {{1, 9, {5, 6.5}}}},
                          {"epi", true, {{8, 9}}}};
  const TemporaryFolder folder;
  io::OutputFile file(folder / "points.csv");
  io::write_start_points(file, contours);
  file.commit();
  EXPECT_FALSE(io::holds_tracks(io::read_text(folder / "points.csv")));
  EXPECT_EQ(io::read_start_points(folder / "points.csv", clip()).contours, contours);
}

TEST(TracksReader, TheLimitAndAMissingLineAreSeenWhereverTheyCome) {
  EXPECT_THAT(error_of([] {
                io::parse_tracks("frame,contour,point,x,y\n99999,a,0,1,1\n0,a,9999,1,1\n",
                                 {.size = {9, 9}, .frames = 100'000});
              }),
              HasSubstr("line 3: the limit"));
  EXPECT_THAT(error_of([] { tracks_in("Total AVI Frames: 1\n---Frame 0---\n--endo--\n1\n2\n--epi--\n3\n"); }),
              HasSubstr("cut short"));
}

TEST(TracksWriter, RodiniasFormatInventsNoPoint) {
  const TemporaryFolder folder;
  io::OutputFile file(folder / "result.txt");
  const Tracks tracks = tracks_in("frame,contour,point,x,y\n0,endo,0,1,1\n0,endo,1,2,2\n1,endo,1,3,3\n");
  EXPECT_THAT(error_of([&] { io::write_tracks_rodinia(file, tracks, 2); }), HasSubstr("frame 1 lacks one"));
}

TEST(TrackReview, DistancesMatchPointsByNameAndNumber) {
  const Tracks ours = tracks_in("frame,contour,point,x,y\n0,a,0,0,0\n0,b,0,5,5\n");
  const std::vector<FrameDistance> distances =
      distances_between(ours, tracks_in("frame,contour,point,x,y\n0,b,0,5,6\n0,a,0,3,4\n1,a,0,0,0\n"));
  ASSERT_EQ(distances.size(), 1U);
  EXPECT_EQ(distances[0].mean, 3);
  EXPECT_EQ(distances[0].largest, 5);
  EXPECT_EQ(distances[0].furthest, (PointId{0, 0}));
}

TEST(TrackReview, AfterAPointIsDeletedTheOthersKeepTheirPartners) {
  const Tracks theirs = tracks_in("frame,contour,point,x,y\n0,a,0,0,0\n0,a,1,9,9\n0,a,2,20,20\n");
  EXPECT_THAT(partners_in(theirs, {{"a", false, {{0, 0}, {20, 20}}}, {"b", false, {{9, 9}}}}),
              testing::ElementsAre(PointId{0, 0}, PointId{0, 2}, std::nullopt));
}

TEST(TrackReview, TheNextSuspectPlaceIsWhereAFlagBegins) {
  const Tracks tracks = tracks_in(
      "frame,contour,point,x,y,state\n0,a,0,1,1,\n0,a,1,1,1,\n1,a,0,1,1,\n1,a,1,1,1,lost\n2,a,0,1,1,"
      "suspect\n2,a,1,1,1,lost\n");
  EXPECT_EQ(next_suspect_place(tracks, 0, std::nullopt, false), (TrackPlace{{0, 1}, 1}));
  EXPECT_EQ(next_suspect_place(tracks, 1, PointId{0, 1}, false), (TrackPlace{{0, 0}, 2}));
  EXPECT_EQ(next_suspect_place(tracks, 2, PointId{0, 0}, false), (TrackPlace{{0, 1}, 1}));
  EXPECT_EQ(next_suspect_place(tracks, 1, PointId{0, 1}, true), (TrackPlace{{0, 0}, 2}));
}

}  // namespace
}  // namespace ks::test

#include "io/file/text_file.h"
#include "io/tracks/tracks_reader.h"
#include "tests/fuzz/fuzz.h"

void ks::test::fuzz(std::string_view bytes) {
  const std::string text = io::decode_text(bytes);
  io::holds_tracks(text);
  const Tracks tracks = io::parse_tracks(text, {.size = {100, 80}, .frames = 12});
  for (const std::vector<TrackedPoint>& points : tracks.frames)
    require(points.empty() || std::ssize(points) == point_count(tracks.start),
            "a frame has every point or none");
}

#pragma once

#include <array>
#include <functional>

#include "core/image/buffer.h"
#include "core/tracking/tracks.h"

// An M-mode strip shows the picture along one line, from top to bottom, with time running to the right.
namespace ks {

using Line = std::array<Point, 2>;

struct MMode {
  // Where a contour crosses the line, as a share of the way along it.
  struct Crossing {
    int frame;
    int contour;
    float share;
    bool flagged;
  };

  Line line{};
  Buffer strip{};  // grey; a long clip has fewer columns than frames
  std::vector<Crossing> crossings{};
};

// A level line through the middle of the first contour, which reaches beyond all of them.
Line line_across(const Contours& contours, Size frame);
// `picture_of` supplies host frames.
MMode m_mode(const Line& line, const Tracks& tracks, int frames,
             const std::function<Buffer(int)>& picture_of);

}  // namespace ks

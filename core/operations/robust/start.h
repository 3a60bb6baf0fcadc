#pragma once

#include <span>
#include <vector>

#include "core/image/buffer.h"
#include "core/operations/robust/stages.h"

// The host's side of the robust tracker, which all variants share. Lists are in the order of all_points.
namespace ks::robust {

// How the clip's pixels become working pixels.
struct Scale {
  int reduction = 1;  // the side of the squares of pixels that are averaged first
  float rest = 1;     // see Frame

  Scale() = default;
  // `pixels` of the clip make a working pixel.
  Scale(double pixels, Size frame);

  double pixels() const { return reduction * double{rest}; }
  Shape reduced(Size frame) const { return {frame.width / reduction, frame.height / reduction}; }
  Vector to_working(Point place) const;
};

// Frames are reduced into this many buffers in turn.
inline constexpr int kept_frames = 3;

// The frames and the start points of one run of the tracker.
class Course {
 public:
  Course() = default;
  // A scale of 0 is taken from the contours.
  Course(const Contours& contours, double scale, Size frame);

  const Scale& scale() const { return scale_; }
  int frames_seen() const { return steps_ + 1; }
  std::vector<Follower> followers() const;
  std::vector<Neighbourhood> neighbourhoods() const;
  // Keeps the frame, which is already reduced, for as long as the stages look back at it.
  Frames advance(const Buffer& frame);
  std::vector<TrackedPoint> report(std::span<const Follower> followers) const;

 private:
  Contours contours_;
  Size size_;
  Scale scale_;
  std::array<Buffer, kept_frames> frames_;
  int steps_ = -1;
};

}  // namespace ks::robust

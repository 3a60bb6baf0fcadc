#include "gpu/classic_tracker.h"

#include <algorithm>

namespace ks::gpu {

void ClassicTracker::start(const Buffer& frame, const Contours& contours) {
  const std::vector<Point> points = all_points(contours);
  steps_ = 0;
  state_.count = static_cast<int>(points.size());
  if (points.empty()) return;

  followers_ = take_array<classic::Follower>(pool_, points.size());
  templates_ =
      take_array<classic::TemplateValue>(pool_, points.size() * classic::template_area(state_.track));
  state_.followers = array_in<classic::Follower>(followers_);
  state_.templates = array_in<classic::TemplateValue>(templates_);

  std::vector<classic::Follower> followers(points.size());
  std::ranges::transform(points, followers.begin(), classic::start_at);
  copy_to_device(followers.data(), state_.followers, std::span(followers).size_bytes());
  queue_clear(templates_);
  queue_start(state_, frame.pixels(), pool_);
}

void ClassicTracker::step(const Buffer& frame) {
  if (state_.count > 0) queue_step(state_, frame.pixels(), ++steps_ % classic::frames_between_updates == 0);
}

std::vector<TrackedPoint> ClassicTracker::points() {
  std::vector<classic::Follower> followers(state_.count);
  copy_to_host(state_.followers, followers.data(), std::span(followers).size_bytes());
  std::vector<TrackedPoint> points(followers.size());
  std::ranges::transform(followers, points.begin(), classic::report);
  return points;
}

}  // namespace ks::gpu

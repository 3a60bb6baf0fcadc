#pragma once

#include <random>
#include <stop_token>

#include "core/image/buffer_pool.h"
#include "core/learning/window_features.h"

namespace ks::cpu {

// Random numbers that are the same on every system, which the standard's distributions are not.
class Dice {
 public:
  Dice(int seed, std::size_t picture) : generator_(static_cast<std::uint32_t>(seed + 1'000'003 * picture)) {}
  double between(double low, double high) { return low + (high - low) * std::ldexp(generator_(), -32); }
  double around(double reach) { return between(-reach, reach); }

 private:
  std::mt19937 generator_;
};

// Takes a detector's windows from one picture.
class WindowSampler {
 public:
  WindowSampler(const Detector& detector, const Buffer& picture, int threads);

  Size size() const { return octaves_.front().shape().size(); }
  std::vector<std::uint8_t> features(const Sampling& window);
  Box box_of(const Sampling& window) const;

  Sampling on_box(const Box& box, bool mirrored) const;
  // As far off the box as the nearest window of a pyramid may be.
  Sampling near_box(const Box& box, bool mirrored, Dice& dice) const;
  // Small windows are likelier, as they are in a pyramid.
  Sampling anywhere(Dice& dice) const;
  // The detector's pyramid, or of a large picture the part of it around that place.
  Pyramid pyramid_around(const Box& place) const;
  // The peaks of the detector's scores that reach a threshold, from the highest down.
  std::vector<Detection> peaks(const Pyramid& pyramid, float threshold, const std::stop_token& stop);

 private:
  const Detector& detector_;
  int threads_;
  std::vector<Tap> taps_;
  BufferPool pool_;
  std::vector<Buffer> octaves_;
};

}  // namespace ks::cpu

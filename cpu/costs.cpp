#include "cpu/costs.h"

#include "core/operations/blur.h"
#include "core/operations/convolve.h"
#include "core/operations/detect.h"
#include "core/operations/equalize.h"
#include "core/operations/lbp.h"
#include "core/operations/track.h"

namespace ks::cpu {
namespace {

// From `kernelscope bench --threads 1` on servers with AVX2 and AVX-512.
double nanoseconds_per_value(const Parameters& parameters) {
  const std::string& name = parameters.operation().name;
  if (name == "blur") return 0.1 * (2 * blur_taps(parameters.as<BlurParameters>()).radius + 1);
  if (name == "convolve")
    return 0.3 + 0.03 * static_cast<double>(parameters.as<ConvolveParameters>().weights.values.size());
  if (name == "equalize") return is_global(parameters) ? 0.8 : 2;
  if (name == "lbp") return 0.2 * parameters.as<LbpParameters>().samples;
  if (name == "hog") return 4;
  if (name == "sobel") return 0.5;
  if (name == "texture") return 50;
  return 10;  // noise and patterns
}

}  // namespace

double estimated_seconds(const Parameters& parameters, const Shape& input) {
  const Operation& operation = parameters.operation();
  if (!operation.built_in) return 0;
  if (operation.tracks_points) return is_classic(parameters) ? 20e-6 : 400e-6;
  if (operation.learns_from != MarkSort::boxes)
    return 1e-9 * nanoseconds_per_value(parameters) * static_cast<double>(input.values());
  const Pyramid pyramid = parameters.as<DetectParameters>().pyramid(input.size());
  return 1e-9 * pyramid.cells *
         (2.5 * pyramid.layout.cell * pyramid.layout.cell + 0.03 * pyramid.layout.length());
}

}  // namespace ks::cpu

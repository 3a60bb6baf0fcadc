#pragma once

#include "core/compare/difference.h"
#include "engine/run/runner.h"

namespace ks::engine {

// What the variants of an operation are checked and timed on, held on the host.
struct Workload {
  Parameters parameters;
  bool convert_to_grey = false;
  std::vector<Buffer> frames{};  // one, or several for tracking
  Contours points{};
  Size cuda_block{};

  Recipe recipe(const VariantRef& variant) const {
    return {parameters, variant, convert_to_grey, cuda_block};
  }
};

// Why the operation cannot run on that source; empty if it can.
std::string why_unfit(const Parameters& parameters, const SourceInfo& source);

// The frames that the operation needs, from `frame` on. With no points, tracking follows two rings.
Workload workload_from(FrameSource& source, int frame, const Parameters& parameters, bool convert_to_grey,
                       Contours points = {});

// The asset that is tiled when no file is named.
inline constexpr std::string_view benchmark_photo = "samples/coffee.png";

// A workload of the picture, tiled to `size`. For tracking, the picture glides by a pixel a frame.
Workload tiled_workload(const Buffer& picture, Size size, const Parameters& parameters, bool convert_to_grey);

// All that one variant computes, on the host.
struct Values {
  std::vector<Buffer> outputs{};
  std::vector<std::vector<TrackedPoint>> tracks{};
};

Values compute_values(Runner& runner, const Workload& workload, const VariantRef& variant);
Difference difference_between(const Values& values, const Values& reference, const Operation& operation);

// A frame of the workload in the variant's memory, converted and resized as the operation gets it.
Buffer prepared_frame(Runner& runner, const Recipe& recipe, const Buffer& frame);

}  // namespace ks::engine

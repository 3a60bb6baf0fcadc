#include "engine/bench/workload.h"

#include <algorithm>

#include "core/base/error.h"
#include "engine/run/tracking.h"

namespace ks::engine {
namespace {

// Forwards and back, this many frames make exactly two rounds between updates of the templates.
constexpr int tracked_frames = 11;

}  // namespace

std::string why_unfit(const Parameters& parameters, const SourceInfo& source) {
  try {
    const Operation& operation = parameters.operation();
    if (operation.tracks_points) check_is_clip(source);
    parameters.outputs(Recipe{parameters}.prepared_shape({source.size.width, source.size.height}));
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

Workload workload_from(FrameSource& source, int frame, const Parameters& parameters, bool convert_to_grey,
                       Contours points) {
  Workload workload{parameters, convert_to_grey};
  int count = 1;
  if (parameters.operation().tracks_points) {
    check_is_clip(source.info());
    workload.points = points.empty() ? contours_of(centred_rings(source.info().size), source.info().size)
                                     : std::move(points);
    frame = 0;
    count = std::min(tracked_frames, source.info().frames);
  }
  BufferPool pool;
  const Colour colour = Recipe{parameters, nullptr, convert_to_grey}.colour();
  for (int i = 0; i < count; ++i) workload.frames.push_back(source.read(frame + i, colour, pool));
  return workload;
}

Workload tiled_workload(const Buffer& picture, Size size, const Parameters& parameters,
                        bool convert_to_grey) {
  Workload workload{parameters, convert_to_grey};
  const bool tracking = parameters.operation().tracks_points;
  for (int i = 0; i < (tracking ? tracked_frames : 1); ++i)
    workload.frames.push_back(tiled(picture, size, i));
  if (tracking) workload.points = contours_of(centred_rings(size), size);
  return workload;
}

Buffer prepared_frame(Runner& runner, const Recipe& recipe, const Buffer& frame) {
  Processor& processor = runner.processor(recipe.variant->memory());
  Buffer prepared;
  processor.time([&] {
    const Buffer uploaded = processor.pool().take(frame.shape());
    processor.upload(frame, uploaded);
    prepared = runner.prepare(recipe, uploaded);
  });
  return prepared;
}

Values compute_values(Runner& runner, const Workload& workload, const VariantRef& variant) {
  const Recipe recipe = workload.recipe(variant);
  const Buffer first = prepared_frame(runner, recipe, workload.frames.front());
  if (variant->kernel != nullptr)
    return {.outputs = runner.on_host(runner.compute(recipe, first).result).outputs};

  Values values;
  const std::unique_ptr<Tracker> tracker = variant->make_tracker(recipe.parameters, runner.threads());
  tracker->start(first, workload.points);
  for (const Buffer& frame : std::span(workload.frames).subspan(1)) {
    runner.throw_if_stopped();
    tracker->step(prepared_frame(runner, recipe, frame));
    values.tracks.push_back(tracker->points());
  }
  return values;
}

Difference difference_between(const Values& values, const Values& reference, const Operation& operation) {
  Difference difference(operation.tolerance);
  for (std::size_t i = 0; i < values.outputs.size(); ++i)
    difference.add(values.outputs[i], reference.outputs.at(i));
  for (std::size_t frame = 0; frame < values.tracks.size(); ++frame)
    difference.add(values.tracks[frame], reference.tracks.at(frame));
  return difference;
}

}  // namespace ks::engine

#include "core/operations/track.h"

#include "core/tracking/tracking_scale.h"

namespace ks {
namespace {

std::vector<Shape> track_outputs(const Parameters& /*parameters*/, const Shape& /*input*/) {
  return {};
}

ResultKind track_kind(const Parameters& /*parameters*/) {
  return PointTracks{};
}

}  // namespace

bool is_classic(const Parameters& tracking) {
  return tracking.as<TrackParameters>().method == TrackMethod::classic;
}

Operation track_operation() {
  const Choice classic{"method", "classic"};
  return {
      .name = "track",
      .title = "Track",
      .summary = "Heart-wall tracking: each point follows the patch of speckle around it.",
      .fields =
          {{.name = "method",
            .initial = member<&TrackParameters::method>(),
            .label = "Method",
            .help = "Robust follows fractions of a pixel and corrects its drift. Classic is the "
                    "tracker of Rodinia's heartwall.",
            .choices = {"robust", "classic"}},
           {.name = "template",
            .initial = member<&TrackParameters::template_radius>(),
            .label = "Template radius",
            .help = "How far the patch that a point follows reaches around it.",
            .unit = "px",
            .min = 1,
            .max = TrackParameters::max_template_radius,
            .only_with = classic},
           {.name = "search",
            .initial = member<&TrackParameters::search_radius>(),
            .label = "Search radius",
            .help = "How far around a point's anchor the frame is read. Beyond that it counts as black.",
            .unit = "px",
            .min = 1,
            .max = 1024,
            .slider_max = 128,
            .only_with = classic},
           {.name = "max-move",
            .initial = member<&TrackParameters::max_move>(),
            .label = "Move window",
            .help = "The width of the square of places that are tried. 10 allows -5 to +4 px a frame.",
            .unit = "px",
            .min = 1,
            .max = TrackParameters::max_max_move,
            .only_with = classic},
           {.name = "alpha",
            .initial = member<&TrackParameters::alpha>(),
            .label = "Alpha",
            .help = "The share of the old template that is kept when it is updated, every 10 frames.",
            .max = 1,
            .only_with = classic},
           {.name = "scale",
            .initial = member<&TrackParameters::scale>(),
            .label = "Scale",
            .help = "The patch is 44 px wide times this. Auto takes it from the contour's size, so that the "
                    "size of the export does not matter.",
            .min = least_tracking_scale,
            .max = greatest_tracking_scale,
            .slider_max = 4,
            .when_unset = "auto",
            .only_with = Choice{"method", "robust"}}},
      .needs_grey = true,
      .tracks_points = true,
      .outputs = track_outputs,
      .result_kind = track_kind};
}

}  // namespace ks

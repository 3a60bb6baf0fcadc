#include "core/results/point_tracks.h"

#include "core/base/error.h"
#include "core/paint/view_painter.h"
#include "core/results/layer.h"

namespace ks {

Buffer PointTracks::paint(const Result& /*result*/, Size /*input*/) const {
  throw Error("tracks are no picture; export them over their clip");
}

Buffer PointTracks::paint_view(const Result& /*result*/, const Buffer& input,
                               const ViewSettings& view) const {
  return recoloured(input, view.colour_map);
}

std::optional<Layer> PointTracks::adopt(const Buffer& /*values*/, const Layer& /*own*/) const {
  return std::nullopt;
}

}  // namespace ks

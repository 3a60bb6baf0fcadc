#include "core/results/layer.h"

namespace ks {

Layer layer_of(const Result& result, Size input, bool glyphs_from_blocks) {
  const bool cells = std::holds_alternative<GlyphField>(result.kind) && !glyphs_from_blocks;
  return {result.outputs.empty() ? Buffer() : result.outputs.at(cells ? GlyphField::cells_output : 0),
          result.kind, input, glyphs_from_blocks};
}

}  // namespace ks

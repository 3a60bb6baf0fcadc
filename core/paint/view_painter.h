#pragma once

#include "core/document/view_settings.h"

// Host pictures at full resolution, with what the window adds to them.
namespace ks {

// A grey picture in those colours. An RGB one stays as it is.
Buffer recoloured(const Buffer& picture, ColourMap map);
// The size of the cells or tiles of that result; 0x0 if it has none.
Size grid_of(const ResultKind& kind, Size picture);
// A Mismatch's picture, amplified.
Buffer paint_difference(const Buffer& levels, float gain);
// With the look's colour map, lit code, glyphs and grid.
Buffer paint_view(const Result& result, const Buffer& input, const ViewSettings& view);

}  // namespace ks

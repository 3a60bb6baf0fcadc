#pragma once

#include "ui/inspector/explanation_view.h"

// For each kind of explanation: its steps in the column, and its marks on the picture.
namespace ks::ui {

void draw_steps(const Context& context, const WeightedSum& blur);
void draw_steps(const Context& context, const StencilSums& stencil);
void draw_steps(const Context& context, const LevelLookup& lookup);
void draw_steps(const Context& context, const TileBlend& blend);
void draw_steps(const Context& context, const RingComparison& ring);
void draw_steps(const Context& context, const CellVotes& votes);

void draw_marks(const PictureCanvas& canvas, const WeightedSum& blur);
void draw_marks(const PictureCanvas& canvas, const StencilSums& stencil);
inline void draw_marks(const PictureCanvas& /*canvas*/, const LevelLookup& /*lookup*/) {}
void draw_marks(const PictureCanvas& canvas, const TileBlend& blend);
void draw_marks(const PictureCanvas& canvas, const RingComparison& ring);
void draw_marks(const PictureCanvas& canvas, const CellVotes& votes);

}  // namespace ks::ui

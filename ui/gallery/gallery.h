#pragma once

#include "ui/shell/context.h"

// Pictures to choose from.
namespace ks::ui {

enum class Framing : std::uint8_t { whole, fill };

// Draws a thumbnail in the middle of the area, once it has been made. To fill the area, it loses its edges.
void draw_thumbnail(const Context& context, const ThumbnailOf& which, const Rect& area, Framing framing);

void draw_start_page(Context& context);
// Whether a folder is open, whose pictures stand in a strip.
bool has_folder_strip(const Scene& scene);
void draw_folder_strip(Context& context);

}  // namespace ks::ui

#pragma once

#include <optional>
#include <span>

#include "core/op/schedule.h"
#include "core/op/variant.h"
#include "ui/inspector/picture_canvas.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {

// What the schedule panel shows.
struct ScheduleFacts {
  std::string_view variant;
  const VariantNotes& notes;
  const Schedule& schedule;  // as it ran, or as it is planned
  bool takes_block = false;
  Size block{};                           // 0x0 for the variant's default
  std::string_view unavailable_reason{};  // why the variant cannot run here; empty if it can
  std::span<const BlockTrial> trials{};   // the last sweep's trials so far
  bool sweeping = false;
  std::string_view machine{};  // the machine that measured the trials
};

struct ScheduleRequest {
  std::optional<Size> block{};  // always a shape that CUDA allows, or 0x0
  bool sweep = false;
};

// Draws the schedule as items of the current window, which should be about 19 em wide and able to scroll. The
// source opens in a window of its own.
ScheduleRequest draw_schedule(const Context& context, const ScheduleFacts& facts, ScheduleView& view);

// Draws how one pass divides the picture. The band or block that takes the pixel (x, y) is shown with its
// halo.
void overlay_schedule(const PictureCanvas& canvas, const Schedule& schedule, int pass, Size picture, int x,
                      int y);

}  // namespace ks::ui

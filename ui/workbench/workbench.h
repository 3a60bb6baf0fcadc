#pragma once

#include "ui/pictures/pane.h"
#include "ui/shell/context.h"

// The panels that stand beside the pictures while the edited stage is a user's kernel.
namespace ks::ui {

// The editor, with the findings under it. Without a column for the controls, it holds those too.
void draw_workbench(Context& context, bool has_controls);
// The controls are a column of the window, or a tab of the workbench where that leaves no room for the
// column.
bool are_controls_shown(const Context& context);
void toggle_controls(Context& context);
// The pinned pixel's warp.
void draw_warp_panel(Context& context);
// Marks the chosen finding's pixels, and those of the warp.
void draw_workbench_overlay(const Context& context, const Pane& pane, bool is_input);
// Saves the edited kernel to its file, or asks for one.
void save_kernel(Context& context);

}  // namespace ks::ui

#pragma once

#include "app/session/jobs/previewer.h"

// The scene's list of timed runs.
namespace ks::app {

void log_run(ui::Scene& scene, const engine::Recipe& recipe, Size size, int frame, Timing timing);
// A preview, which took that long to reach OpenGL.
void log_display(ui::Scene& scene, const Snapshot& snapshot, double milliseconds);

}  // namespace ks::app

#pragma once

#include <array>

#include "core/compare/timed_run.h"
#include "core/paint/colours.h"
#include "ui/shell/context.h"

namespace ks::ui {

struct Phase {
  const char* name;
  double Timing::* time;
  Rgb colour;
  const char* help;
};

// In the order in which a run goes through them.
inline constexpr std::array<Phase, 7> phases{{
    {"decode", &Timing::decode, okabe_ito::purple,
     "Getting the frame from the file, or from the cache of decoded frames"},
    {"upload", &Timing::upload, okabe_ito::orange, "Copying the frame to the GPU"},
    {"load", &Timing::load, okabe_ito::vermilion, "Loading a kernel onto the GPU, before its first run"},
    {"allocate", &Timing::allocate, okabe_ito::yellow, "Getting GPU memory, which later runs reuse"},
    {"launch",
     &Timing::launch,
     {150, 150, 160},
     "Starting the kernels, and waiting to hear that they have ended"},
    {"compute", &Timing::compute, okabe_ito::sky_blue,
     "The operation itself. On the GPU, CUDA events time it."},
    {"display", &Timing::display, okabe_ito::green, "Getting the input and the result into OpenGL"},
}};

// One run, with a row for each phase and each kernel.
void draw_timeline(Context& context, const Rect& area, const TimedRun& run);

}  // namespace ks::ui

#pragma once

#include "engine/run/chain.h"
#include "io/file/output_file.h"

namespace ks::engine {

// A callback that gets the share of the work that is done, and may throw Cancelled.
using OnProgress = std::function<void(double)>;

// Writes the chain's result for one frame, or for every frame if the file's extension is that of a clip.
void write_chain_result(io::OutputFile& file, Runner& runner, const Recipes& recipes, FrameSource& source,
                        int frame, const OnProgress& on_progress = nullptr);

}  // namespace ks::engine

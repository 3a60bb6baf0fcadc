#pragma once

#include "engine/run/chain.h"
#include "io/file/output_file.h"

namespace ks::engine {

// Is told the share of the work that is done, and may throw Cancelled.
using OnProgress = std::function<void(double)>;

// By the file's extension: the result of one frame, or as a clip that of every frame.
void write_chain_result(io::OutputFile& file, Runner& runner, const Recipes& recipes, FrameSource& source,
                        int frame, const OnProgress& on_progress = nullptr);

}  // namespace ks::engine

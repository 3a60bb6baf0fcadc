#pragma once

#include "engine/run/chain.h"
#include "io/file/output_file.h"

namespace ks::engine {

// A callback that gets the share of the work that is done, and may throw Cancelled.
using OnProgress = std::function<void(double)>;

// Writes a detector's boxes for those frames, as a table.
void write_chain_boxes(io::OutputFile& file, Runner& runner, const Recipes& recipes, FrameSource& source,
                       std::string_view name, FrameRange frames, const OnProgress& on_progress);

// Writes the chain's result for one frame, or for every frame if the file's extension is that of a clip.
void write_chain_result(io::OutputFile& file, Runner& runner, const Recipes& recipes, FrameSource& source,
                        int frame, const OnProgress& on_progress = nullptr);

}  // namespace ks::engine

#pragma once

#include <span>

#include "core/op/schedule.h"
#include "core/results/result.h"
#include "core/tracking/tracks.h"
#include "io/file/output_file.h"

// The numbers behind the window's plots.
namespace ks::io {

// Each contour's mean score in each frame.
void write_scores_csv(OutputFile& file, const Tracks& tracks);
// Each of `times` is a value of the field, with the milliseconds that it took.
void write_sweep_csv(OutputFile& file, std::string_view field,
                     std::span<const std::pair<std::string, double>> times);
void write_blocks_csv(OutputFile& file, std::span<const BlockTrial> trials);

}  // namespace ks::io

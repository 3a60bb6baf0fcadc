#pragma once

#include "core/tracking/measurements.h"
#include "io/file/output_file.h"

namespace ks::io {

// What a report tells about, besides the clip.
struct ReportSubject {
  std::string clip_name;
  std::string tracker;  // the chain in words, or the file that the tracks come from
  const Tracks& tracks;
  const MeasureSettings& settings;
  const Measurements& measurements;
};

// Writes one A4 page about the best beat, as SVG. Throws Error if there is no beat.
void write_report(OutputFile& file, FrameSource& clip, const ReportSubject& subject);

}  // namespace ks::io

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/benchmark_report.h"
#include "core/frame_source.h"
#include "core/operation.h"
#include "core/tracks.h"

// All that the window draws, apart from the pictures' own values.
namespace ks::ui {

// The settings that decide what is computed.
struct Controls {
  std::vector<Parameters> parameters;  // one for each of operations(), so that each keeps its own
  std::size_t operation = 0;
  std::string variant;  // empty for the fastest
  bool convert_to_grey = false;
  bool glyphs_from_blocks = false;
  int frame = 0;
  bool playing = false;
  bool loop = true;
  bool repeat = false;  // run again and again, to fill the timing graph
  bool timings_paused = false;

  Controls() {
    for (const Operation* each : operations()) parameters.emplace_back(*each);
  }

  const Parameters& current() const { return parameters.at(operation); }
  Parameters& current() { return parameters.at(operation); }
  bool tracking() const { return current().operation().tracks_points; }
  bool operator==(const Controls&) const = default;

  void select(const Operation& wanted) {
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (&parameters[i].operation() == &wanted) operation = i;
    }
  }
};

struct OpenedFile {
  std::filesystem::path path;
  SourceInfo info;
};

struct VariantChoice {
  std::string name;
  std::string why_not;  // empty if it can run
};

// What the surfaces hold.
struct Shown {
  const Operation* operation = nullptr;
  std::string variant;
  int frame = 0;
  Shape input;
  std::string problem{};  // why there is no output, if there is none
  Presentation presentation{};
  bool glyphs_from_blocks = false;
  LevelHistograms histograms{};
};

struct TrackingState {
  std::optional<WallRings> rings;  // while the start points come from rings
  Tracks tracks;
  bool running = false;
};

struct Comparison {
  std::optional<BenchmarkReport> report;
  std::string origin;      // what was timed, or which file this is
  bool disturbed = false;  // by other work, since the last row
  bool is_saved = false;
  int saved_opened = 0;  // counts up, so that the window can turn to each new one
  bool running = false;
};

struct Notice {
  std::string text;
  bool is_error = true;
};

struct Scene {
  Controls controls;
  std::optional<OpenedFile> file;
  std::string opening;  // the name of a file on its way
  std::vector<std::string> samples;
  std::vector<VariantChoice> variants;
  std::string active_variant;
  std::optional<Shown> shown;
  bool computing = false;
  TrackingState tracking;
  std::vector<TimedRun> runs;  // oldest first
  Comparison comparison;
  std::optional<Notice> notice;

  std::string cpu_name;
  std::string gpu_name;
  std::string why_no_gpu;
  double gpu_used_megabytes = 0;
  double gpu_total_megabytes = 0;
  bool interop = false;
  std::string why_no_interop;

  int frames() const { return file ? file->info.frames : 0; }
  bool is_clip() const { return frames() > 1; }
};

}  // namespace ks::ui

#pragma once

#include "app/cli/arguments.h"
#include "core/document/workspace.h"
#include "engine/run/tracking.h"
#include "io/file/output_plan.h"

namespace ks::app {

// The files that `track` and `run` write from tracks. The flags override the settings given.
class TrackOutputs {
 public:
  // Throws UsageError for a name that clashes, or that does not suit its content.
  explicit TrackOutputs(const Arguments& arguments);

  // Opens the files before tracking, so that a wrong path costs no time.
  void track_and_write(FrameSource& clip, const engine::TrackingTask& task, const MeasureSettings& settings,
                       const OverlayOptions& overlay = {});
  // The two steps, for tracks that exist already. `tracker` says where they come from.
  void open(const Contours& contours);
  void write(FrameSource& clip, const Tracks& tracks, const std::string& tracker, MeasureSettings settings,
             const OverlayOptions& overlay);

 private:
  void apply_flags(MeasureSettings& settings) const;
  void write_tracks(const Tracks& tracks, const SourceInfo& clip);

  const Arguments& arguments_;
  io::OutputPlan plan_;
  io::OutputFile* tracks_ = nullptr;
  io::OutputFile* measurements_ = nullptr;
  io::OutputFile* beats_ = nullptr;
  io::OutputFile* overlay_ = nullptr;
  io::OutputFile* report_ = nullptr;
  std::optional<SecondView> second_view_;
};

}  // namespace ks::app

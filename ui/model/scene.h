#pragma once

#include <map>
#include <memory>

#include "core/compare/benchmark_report.h"
#include "core/compare/mismatch.h"
#include "core/compare/timed_run.h"
#include "core/document/lesson.h"
#include "core/inspect/codes.h"
#include "core/inspect/explanation.h"
#include "core/op/registry.h"
#include "core/op/schedule.h"
#include "core/op/variant.h"
#include "core/results/summary.h"
#include "core/tracking/match_view.h"
#include "core/tracking/track_review.h"
#include "ui/model/controls.h"
#include "ui/model/kernel_state.h"
#include "ui/model/learning_state.h"

// All that the window draws, apart from the input's and the output's own values.
namespace ks::ui {

struct PlaceInFolder {
  std::string name{};  // the picture's path, relative to the folder
  std::size_t index = 0;
  std::size_t pictures = 0;
};

struct OpenedFile {
  std::filesystem::path path;
  SourceInfo info;
  SourceOptions reading{};
  std::filesystem::path folder{};    // the opened folder, if this file is one of its pictures
  std::filesystem::path data_set{};  // `folder`, or the folder whose pictures make this clip
  PlaceInFolder place{};
  std::filesystem::path resolved_path{};  // as examples name it
  std::shared_ptr<const std::vector<std::string>>
      folder_pictures{};  // relative to `folder`; null without one
};

struct CameraState {
  std::string device;
  std::int64_t frame = 0;    // the number of the one that is shown, from 1; 0 while the camera starts
  std::int64_t dropped = 0;  // frames that came while another was being computed
  double frames_per_second = 0;
  bool is_saving = false;
};

struct VariantChoice {
  std::string name;
  std::string unavailable_reason;  // empty if it can run
  VariantRef variant;
};

// The variants of the shown stage.
struct VariantMenu {
  std::vector<VariantChoice> choices;
  std::string active;  // the name of the variant that runs
};

struct EditState {
  bool can_undo = false;
  bool can_redo = false;
  std::filesystem::path points_file;  // the contours' file, until they are edited
};

struct SaveState {
  std::filesystem::path workspace;  // empty until the work has been saved
  bool unsaved = false;
};

struct PreviewState {
  bool computing = false;
  std::optional<double> progress;  // of a slow kernel, whose unfinished picture is shown
  bool stopped = false;            // by the user, before that picture was finished
  bool interop = false;
  std::string why_no_interop;
};

struct Machine {
  std::string cpu_name;
  std::string gpu_name;
  std::string why_no_gpu;
  double gpu_used_megabytes = 0;
  double gpu_total_megabytes = 0;
};

// What the inspector works from, on the host.
struct Inspection {
  Parameters parameters;
  Buffer input;
  Survey survey{};
};

// What is worked out on the host beside a result, while the user looks at it.
struct FrameAnalysis {
  ResultSummary summary{};
  std::optional<Layer> reference{};  // shown in place of the input
  std::string reference_label{};
  bool reference_is_derived = false;  // the reference is a view of the input, not another result
  std::optional<Mismatch> mismatch{};
  std::shared_ptr<const Inspection> inspection{};
};

// Describes the input and the result that are on the display.
struct Shown {
  Parameters parameters;
  VariantRef variant;
  int frame = 0;
  Shape input;
  std::string earlier_stages{};  // the stages before the shown one, in words
  std::string problem{};         // why there is no output, if there is none
  ResultKind kind{};
  bool normalised = false;
  Schedule schedule{};
  FrameAnalysis analysis{};
  Buffer original{};  // a deep file's own values, if the input is still that picture
};

struct TrackingState {
  Tracks tracks;
  Buffer score_map;
  bool running = false;
  bool failed = false;  // if so, the tracks are incomplete
  Schedule schedule;

  std::optional<Tracks> reference;
  Buffer reference_score_map;
  std::string reference_label;
  std::vector<FrameDistance> distances;
};

// The measurements and the match view of the tracks under review, once tracking is complete.
struct ReviewState {
  Measurements measurements;
  bool measuring = false;
  std::optional<MatchView> match;
  bool matching = false;
  std::optional<MMode> m_mode;
  bool slicing = false;  // while the M-mode strip is being made
};

struct Sweep {
  struct Cell {
    FieldValue value;
    Layer layer{};
    double milliseconds = 0;
    std::string problem{};
    int thinning = 1;  // the layer holds one pixel in this many, across and down
  };

  std::vector<FieldValue> values;
  std::vector<Cell> cells;  // one for each value that has been computed so far
  bool running = false;
};

struct BlockSweep {
  std::vector<BlockTrial> trials;
  bool running = false;
};

struct Comparison {
  std::optional<BenchmarkReport> report;
  std::string origin;      // what was timed, or which file this is
  bool disturbed = false;  // other work has run since the last row
  bool is_saved = false;
  bool running = false;
};

struct Notice {
  std::string text;
  bool is_error = true;
  bool offers_cpu = false;
  bool only_confirms = false;  // and so stands in the status bar, where it covers nothing
};

// A question that the user must answer before the session goes on.
struct Question {
  enum class Kind : std::uint8_t {
    unsaved,
    recovery,
    missing_input,
    unsaved_lesson,
    changed_on_disk,
    kernel_changed_on_disk
  };

  Kind kind;
  std::string text;
};

struct Exporting {
  std::string name;
  double done = 0;  // from 0 to 1
};

struct OpenLesson {
  Lesson lesson;
  std::filesystem::path file{};  // empty for a bundled lesson, which cannot be changed
  std::size_t step = 0;
  int visit = 0;  // differs each time that a step is set up
  bool is_edited = false;
  bool is_saving = false;
  bool is_unsaved = false;  // because saving has failed
};

struct ThumbnailOf {
  std::filesystem::path path;
  std::optional<int> frame{};  // of a clip; without it, a folder gives its first picture
  int side = 160;              // px, at most

  auto operator<=>(const ThumbnailOf&) const = default;
};

struct Thumbnails {
  std::map<ThumbnailOf, Buffer> pictures;  // empty for a file that cannot be read
  bool loading = false;
};

// A view of the session's parts. Each part has one owner in app/session/, which alone can change it.
struct Scene {
  const Registry& operations;
  const Controls& controls;
  const EditState& edits;
  const SaveState& saving;
  const std::optional<OpenedFile>& file;
  const std::optional<CameraState>& camera;  // while it is on
  const std::string& opening;                // the name of the file that is being read, if any
  const std::optional<OpenLesson>& lesson;
  const VariantMenu& variants;
  const std::optional<Shown>& shown;
  const PreviewState& preview;
  const TrackingState& tracking;
  const ReviewState& review;
  const Sweep& sweep;
  const TrainingState& training;
  const Evaluation& evaluation;
  const DraftState& draft;
  const KernelState& kernel;
  const Comparison& comparison;
  const BlockSweep& block_sweep;
  const std::vector<TimedRun>& runs;  // oldest first
  const std::optional<Exporting>& exporting;
  const std::optional<Notice>& notice;
  const std::optional<Question>& question;
  const Machine& machine;
  const Thumbnails& thumbnails;
  std::filesystem::path assets;
  std::vector<std::string> samples;
  std::vector<std::string> sample_files;  // within the assets
  std::vector<std::string> lessons;
  std::vector<std::string> kernels;       // the bundled ones
  std::vector<std::string> kernel_twins;  // the built-in operation of each, or empty
  std::vector<std::string> exercises;

  int frames() const { return file ? file->info.frames : 0; }
  bool is_clip() const { return frames() > 1; }
  // Whether one result follows another without the user's doing anything.
  bool keeps_running() const { return controls.playing || controls.repeat || camera; }
  bool reviews_reference() const { return controls.view.reviews_reference && tracking.reference; }
  // The tracks that are drawn as the result, and measured.
  const Tracks& reviewed() const {
    return controls.view.reviews_reference && tracking.reference ? *tracking.reference : tracking.tracks;
  }
};

}  // namespace ks::ui

#pragma once

#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "core/image/frame_source.h"
#include "core/op/parameters.h"
#include "core/op/registry.h"
#include "core/tracking/heart_views.h"
#include "ui/model/figure_options.h"

namespace ks::app {

enum class Command : std::uint8_t {
  window,
  process,
  track,
  run,
  check,
  bench,
  info,
  kernel,
  grade,
  train,
  classify
};

enum class TrackFormat : std::uint8_t { csv, rodinia, napari, deeplabcut };

// The command line. What was not given is empty or 0.
struct Arguments {
  const Registry* operations = nullptr;  // the operations that the command line can name
  Command command = Command::window;
  std::filesystem::path input;
  std::filesystem::path workspace;
  std::filesystem::path kernel;
  std::filesystem::path exercise;
  std::filesystem::path output;
  std::filesystem::path points;
  std::filesystem::path screenshot;
  std::filesystem::path figure;
  std::filesystem::path measurements;
  std::filesystem::path beats;
  std::filesystem::path overlay;
  std::filesystem::path report;
  std::filesystem::path second_view;
  std::filesystem::path memory_log;
  std::filesystem::path scribbles;
  std::vector<std::filesystem::path> named_inputs;  // the files that the workspace names
  SourceOptions reading;
  std::string operation;
  std::string variant;
  std::vector<std::pair<std::string, std::string>> fields;  // the operation's own flags, as they were typed
  int threads = 0;
  int frame = 0;
  int first_frame = 0;
  int frames = 0;
  double millimetres_per_pixel = 0;
  double frames_per_second = 0;
  double landmark_degrees = 0;
  double radius = 1;  // of a classifier's LBP
  std::optional<int> end_diastole;
  std::optional<int> end_systole;
  HeartView heart_view = HeartView::unnamed;
  std::optional<ui::FigureOf> figure_of;
  int figure_width = 0;
  std::optional<bool> figure_is_light;
  bool drift_correction = false;
  bool grey = false;
  bool rgb_only = false;
  bool warm_only = false;
  bool values_only = false;
  bool rows = false;
  bool json = false;
  bool frame_is_given = false;
  TrackFormat track_format = TrackFormat::csv;
  bool on_gpu = false;
  std::optional<std::string> camera;  // empty for the first
  bool host_copy = false;
  bool time_window = false;
  Size cuda_block;
  Size window_size;
  std::vector<Size> image_sizes;

  // All files that the command reads, which no output may replace.
  std::vector<std::filesystem::path> inputs() const;
  // Whether the window opens only to have a picture of it saved.
  bool captures_window() const { return !screenshot.empty() || !figure.empty(); }
  // The file that --model names; empty if none does.
  std::filesystem::path model() const;
  // Sets the operation's own flags, and reads its model. Throws UsageError, or Error for the model's file.
  void apply_fields(Parameters& parameters) const;
  Parameters parameters_for(const OperationRef& chosen) const;
  // The operation that is named, or else every operation that has all of the given flags.
  std::vector<OperationRef> chosen_operations() const;
  // The chosen operations that have the variant named. Throws if a flag is wrong or that variant cannot run.
  std::vector<OperationRef> runnable_operations() const;
  // Throws UsageError if there is a block shape, and no variant that would run takes one.
  void check_block_applies() const;
  void check_has_frame(const std::filesystem::path& path, const SourceInfo& info) const;
  // Prints the source's warnings, and checks that it has the frame asked for.
  void check_source(const std::filesystem::path& path, const SourceInfo& info) const;
  std::unique_ptr<FrameSource> open_input(const std::stop_token& stop = {}) const;
};

// Returns nothing if help or the version was asked for and has been printed. Throws UsageError.
std::optional<Arguments> parse_command_line(const std::vector<std::string>& words,
                                            const Registry& operations);

// Prints exactly one line on standard error, whatever the message holds.
void print_problem(std::string_view message);
void print_warning(const std::filesystem::path& file, std::string_view message);

}  // namespace ks::app

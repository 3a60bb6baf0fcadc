#pragma once

#include "core/document/view_settings.h"
#include "workbench/model/diagnostic.h"
#include "workbench/model/exercise.h"
#include "workbench/model/results.h"
#include "workbench/model/trace.h"

// What the window knows of the kernel that is being edited.
namespace ks::ui {

// Of the text as it has last been typed, while the kernel that runs is an older one.
struct DraftState {
  bool compiling = false;
  std::string text{};  // that the two below are about
  std::vector<workbench::Diagnostic> diagnostics{};
};

struct KernelCheck {
  std::shared_ptr<const KernelFile> file{};  // that it is about
  std::vector<workbench::Diagnostic> diagnostics{};
  std::string guessed_launch{};
  std::shared_ptr<const workbench::Report> report{};  // null if the kernel cannot run
  std::optional<workbench::Agreement> agreement{};
  std::optional<Parameters> twin{};
  int compare_line = 0;
};

struct KernelState {
  KernelCheck check{};
  bool checking = false;  // and so `check` is of an earlier text, picture or slider

  std::shared_ptr<const workbench::Trace> trace{};  // of the pinned pixel's warp
  std::optional<Region> block_pixels{};             // that its block writes
  bool tracing = false;

  std::optional<std::string> why_no_gpu{};  // empty if there is one; nothing while that is unknown
  bool is_foreign = false;                  // it has come with a workspace, a lesson or an exercise
  bool timing = false;
  std::optional<workbench::GpuTimes> gpu_times{};
  std::string gpu_problem{};

  std::optional<workbench::Exercise> exercise{};
  bool grading = false;
  std::optional<workbench::Verdict> verdict{};
  std::string exercise_problem{};

  bool busy() const { return checking || tracing || timing || grading; }
};

}  // namespace ks::ui

#pragma once

#include <set>

#include "app/session/jobs/job.h"
#include "app/session/jobs/worker_context.h"
#include "ui/model/scene.h"
#include "workbench/run/examine.h"

namespace ks::app {

// Finds out about the edited kernel: its findings and costs, the pinned pixel's warp, its time on the GPU,
// and how it does at its exercise.
class KernelJob {
 public:
  KernelJob(UiQueue& queue, int threads)
      : threads_(threads),
        checking_(queue),
        tracing_(queue),
        timing_(queue),
        grading_(queue),
        finding_gpu_(queue) {}

  const ui::KernelState& state() const { return state_; }

  void set_source(std::shared_ptr<FrameSource> source) {
    worker_ = std::make_shared<WorkerContext>(source->clone(), threads_);
    pristine_ = std::move(source);
  }
  // Call after any change. Checking begins only while `may_start`, so that the picture comes first.
  void sync(const ui::Controls& controls, const Registry& operations, bool may_start);
  void stop();

  // A kernel goes to the GPU unasked only if it is trusted, and the simulator has found no error.
  void trust(const std::string& operation) { trusted_.insert(operation); }
  void trust_none() { trusted_.clear(); }
  void run_on_gpu();
  void check_answer(const KernelFile& answer);

 private:
  struct Task {
    std::shared_ptr<WorkerContext> worker{};
    int frame = 0;
    Chain chain{};  // that ends in the kernel
    bool grey = false;

    bool operator==(const Task&) const = default;
  };

  // What the last check ran on and gave.
  struct Checked {
    workbench::KernelRun run;
    Buffer output{};
  };

  void check(const Task& task, const Job::Progress& progress);
  void sync_trace(const ui::Controls& controls);
  void sync_exercise(const std::filesystem::path& path, const Registry& operations);

  int threads_;
  ui::KernelState state_;
  std::shared_ptr<WorkerContext> worker_;
  std::shared_ptr<const FrameSource> pristine_;  // that no thread reads, and so can be cloned
  Task task_;
  bool has_started_ = false;
  std::optional<Checked> checked_;
  std::optional<workbench::ThreadId> traced_;
  std::filesystem::path exercise_;
  std::string graded_text_;
  std::set<std::string> trusted_;
  bool has_looked_for_gpu_ = false;
  Job checking_;
  Job tracing_;
  Job timing_;
  Job grading_;
  Job finding_gpu_;
};

}  // namespace ks::app

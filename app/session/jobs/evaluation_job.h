#pragma once

#include "app/session/jobs/job.h"
#include "engine/learning/teaching.h"
#include "ui/model/scene.h"

namespace ks::app {

// Measures a detector against known boxes, or cross-validates a descriptor on a labelled folder, while the
// tab for it is open.
class EvaluationJob {
 public:
  EvaluationJob(UiQueue& queue, int threads);

  const ui::Evaluation& state() const { return state_; }
  void sync(const ui::Scene& scene);
  // Measures anew at the next `sync`, since the files may have changed.
  void forget() { task_.reset(); }

 private:
  struct Task {
    Chain stages{};  // empty if there is nothing to do
    bool convert_to_grey = false;
    std::filesystem::path known_boxes{};
    Examples own_boxes{};  // which stand in for those
    std::filesystem::path folder{};
    std::vector<std::pair<FieldValue, Chain>> trials{};

    bool operator==(const Task&) const = default;
  };

  static Task task_for(const ui::Scene& scene);
  void measure(const Task& task, const engine::Training& training, const Job::Progress& progress);
  void classify(const Task& task, const engine::Training& training, const Job::Progress& progress);

  int threads_;
  ui::Evaluation state_;
  std::optional<Task> task_;
  Job job_;
};

}  // namespace ks::app

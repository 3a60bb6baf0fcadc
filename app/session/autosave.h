#pragma once

#include <optional>

#include "app/session/editor.h"
#include "app/session/jobs/job.h"
#include "app/session/prompts.h"
#include "io/workspace/recovery_file.h"

namespace ks::app {

// Knows which of the user's work has been saved, and keeps the rest in a recovery file against a crash.
class Autosave {
 public:
  // With an empty folder there is no recovery file.
  Autosave(UiQueue& queue, Prompts& prompts, const Editor& editor, std::filesystem::path folder);
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;
  ~Autosave();

  const ui::SaveState& state() const { return state_; }

  // Marks the present document as saved in `workspace`. An empty path means that it holds no work worth
  // saving.
  void note_saved(const std::filesystem::path& workspace);
  // Call after opening another input. The chain is kept across inputs, and stays unsaved if it was unsaved.
  void note_new_input();
  // Marks the present points as saved to a file of their own.
  void note_points_saved();

  // Whether opening another input would lose unsaved work. The chain does not count, since it is kept.
  bool has_unsaved_points() const;
  // Updates the save state and the recovery file. Call after any change.
  void sync(bool has_input, bool in_lesson);
  // Records whether the user has given up the unsaved work.
  void set_discarded(bool discarded) { discarded_ = discarded; }

  // The work that a crash left, if there is any. It stays on the disk until `discard_orphan`. A recovery file
  // that cannot be read is set aside, and the user is told where.
  std::optional<Workspace> find_orphan();
  void discard_orphan();
  // Call once the work that a crash left has become the present document.
  void note_restored();

 private:
  const Document& document() const { return editor_.controls().document; }
  bool has_unsaved_chain() const;
  bool has_unsaved_kernels() const;

  Prompts& prompts_;
  const Editor& editor_;
  std::filesystem::path folder_;
  ui::SaveState state_;
  Document saved_;
  std::optional<Document> kept_;  // the document that the recovery file holds
  std::filesystem::path kept_input_;
  bool warned_ = false;
  bool discarded_ = false;
  bool restored_ = false;  // restored work is not yet in this session's own recovery file
  std::optional<io::RecoveryFile> orphan_;
  std::optional<io::RecoveryFile> recovery_;  // only the job's thread uses it while the job exists
  std::optional<Job> job_;
};

}  // namespace ks::app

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

  // The present document counts as saved: in that workspace, or with an empty path because it took no effort.
  void note_saved(const std::filesystem::path& workspace);
  // Another input has been opened. The chain comes along, and stays unsaved if it was.
  void note_new_input();
  // The present points are in a file of their own.
  void note_points_saved();

  // Whether opening another input would lose anything. The chain would stay.
  bool has_unsaved_points() const;
  // After any change.
  void sync(bool has_input, bool in_lesson);
  // Whether the user has given up the unsaved work.
  void set_discarded(bool discarded) { discarded_ = discarded; }

  // The work that a crash left, if there is any. It stays on the disk until `discard_orphan`.
  std::optional<Workspace> find_orphan();
  void discard_orphan();
  // The orphaned work has become the present document.
  void note_restored();

 private:
  const Document& document() const { return editor_.controls().document; }
  bool has_unsaved_chain() const;

  Prompts& prompts_;
  const Editor& editor_;
  std::filesystem::path folder_;
  ui::SaveState state_;
  Document saved_;
  std::optional<Document> kept_;  // in the recovery file
  bool warned_ = false;
  bool discarded_ = false;
  bool restored_ = false;  // and not yet in this session's own recovery file
  std::optional<io::RecoveryFile> orphan_;
  std::optional<io::RecoveryFile> recovery_;  // only the job's thread uses it while the job exists
  std::optional<Job> job_;
};

}  // namespace ks::app

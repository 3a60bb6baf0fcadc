#pragma once

#include "app/session/jobs/job.h"
#include "io/workspace/recovery_file.h"
#include "io/workspace/user_files.h"
#include "ui/model/scene.h"

namespace ks::app {

// Where a session keeps things for its user. With empty paths it keeps nothing.
struct UserFolders {
  std::filesystem::path config{};
  std::filesystem::path state{};
};

// Knows what has been saved, and keeps what has not in a recovery file. It also keeps the preferences.
class Keeper {
 public:
  Keeper(ui::Scene& scene, UiQueue& queue, UserFolders folders);
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  ~Keeper();

  // The present document can be had again, from that workspace or with no effort.
  void note_saved(const std::filesystem::path& workspace);
  // The same, but for the chain, which has come along from the last input.
  void note_new_input();
  // The same, for its points only.
  void note_points_saved();
  void note_opened(const std::filesystem::path& file);
  // Whether opening another input would lose anything. The chain would stay.
  bool has_unsaved_points() const;
  // After any change.
  void sync();
  // Whether the user has given up the unsaved work.
  void set_discarded(bool discarded) { discarded_ = discarded; }

  // The work that a crash left, if there is any. It stays until `discard_orphan`.
  std::optional<Workspace> find_orphan();
  void discard_orphan();
  // That work is now the document.
  void note_restored();

 private:
  bool is_unsaved() const;

  ui::Scene& scene_;
  UserFolders folders_;
  Preferences preferences_read_;
  Document saved_;
  std::optional<Document> kept_;  // in the recovery file
  bool warned_ = false;
  bool discarded_ = false;
  bool restored_ = false;  // and not yet in this session's own recovery file
  std::optional<io::RecoveryFile> orphan_;
  std::optional<io::RecoveryFile> recovery_;  // the job's
  std::optional<Job> job_;
};

}  // namespace ks::app

#pragma once

#include <functional>

#include "app/session/autosave.h"
#include "app/session/editor.h"
#include "app/session/jobs/job.h"
#include "app/session/open_input.h"
#include "app/session/prompts.h"

namespace ks::app {

// Reads files in the background. It asks the user before replacing unsaved work, and when a workspace's input
// is missing.
class FileOpener {
 public:
  using TakeIn = std::function<void(const OpenedFiles&)>;
  using Then = std::function<void()>;

  FileOpener(UiQueue& queue, Prompts& prompts, Editor& editor, const OpenInput& input,
             const Autosave& autosave, TakeIn take_in)
      : prompts_(prompts),
        editor_(editor),
        input_(input),
        autosave_(autosave),
        take_in_(std::move(take_in)),
        job_(queue) {}

  // The name of the file that is being read; empty if there is none.
  const std::string& opening() const { return opening_; }

  // `then` runs once the files have been taken in.
  void open(const FilesToOpen& files, const Then& then = nullptr);
  void open_sample(const ui::OpenSample& wanted);
  // Opens the picture that comes `places` later in the folder. If the folder is one clip, goes to that frame.
  void step_through_folder(int places);
  void open_from_data_set(const std::filesystem::path& picture);
  // Opens another series of the open file or folder.
  void open_series(int index);
  // Gives up the files that are being read.
  void cancel();
  // Runs `read` in the background while `file` shows as opening, and `use` afterwards if it has not thrown.
  void read_in_background(const std::filesystem::path& file, std::function<void(const std::stop_token&)> read,
                          Then use);
  // Asks the user where a workspace's missing input is now, and then opens the files with that input.
  void ask_for_input(const FilesToOpen& files, Then then);

 private:
  void start_reading(std::function<void(const std::stop_token&)> read, Then use);
  void use_unless_work_is_lost(const std::shared_ptr<const OpenedFiles>& opened, const Then& then);

  Prompts& prompts_;
  Editor& editor_;
  const OpenInput& input_;
  const Autosave& autosave_;
  TakeIn take_in_;
  FilesToOpen pending_;
  int failed_steps_ = 0;
  std::string opening_;
  Job job_;
};

}  // namespace ks::app

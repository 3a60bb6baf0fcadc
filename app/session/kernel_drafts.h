#pragma once

#include "app/session/editor.h"
#include "app/session/jobs/job.h"
#include "app/session/prompts.h"

namespace ks::app {

// Opens and saves users' kernels, follows their files on the disk, and makes each draft its operation's text
// as soon as it compiles. Until then the older operation runs, so that the last good picture stays.
class KernelDrafts {
 public:
  KernelDrafts(UiQueue& queue, Prompts& prompts, Editor& editor)
      : prompts_(prompts), editor_(editor), compiling_(queue), watching_(queue) {}

  const ui::DraftState& state() const { return state_; }

  // Puts the kernel in place of the shown stage, as one step to undo. Returns its operation's name.
  std::string open(const KernelFile& file);
  // The same for a bundled kernel, under a name that no edited kernel has. It takes the values of its
  // built-in twin.
  std::string open_copy(std::size_t index);
  // Call after a workspace or a lesson's step has replaced the document.
  void register_kernels();
  // Makes the chain's kernels what has been typed, with no edits left, since a lesson's step is to keep them.
  void settle();
  // Makes the chain's kernels count as unsaved.
  void note_restored();
  // Asks first if that would lose changes on the disk. Throws Error.
  void save(const std::filesystem::path& path);

  // Call after any change. A draft must compile, and its //@ lines suit a picture of that size.
  void sync(Size picture);

 private:
  Document& document() { return editor_.controls().document; }
  void write(const std::filesystem::path& path);
  void compile(const Stage& stage, const KernelFile& draft, Size picture);
  void watch();
  void reload(const KernelFile& known, KernelFile fresh);

  Prompts& prompts_;
  Editor& editor_;
  ui::DraftState state_;
  std::optional<KernelFile> tried_;  // the draft that is being compiled, or has failed
  std::map<std::filesystem::path, std::string> texts_on_disk_;  // as they were last read or written
  std::vector<std::filesystem::path> watched_;
  Job compiling_;
  Job watching_;
};

}  // namespace ks::app

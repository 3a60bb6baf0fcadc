#include "app/session/jobs/reference_watch.h"

#include <utility>

#include "app/session/jobs/file_watch.h"

namespace ks::app {

void ReferenceWatch::sync(const std::filesystem::path& path) {
  const std::shared_ptr<const ReferenceFile> reference = input_.reference(path);
  if (std::exchange(watched_, reference) == reference) return;
  const std::optional<ui::OpenedFile>& file = input_.file();
  if (!reference || !file) {
    job_.cancel();
    return;
  }
  job_.start(
      [this, path, first = reference->stamp, clip = file->info](const Job::Progress& progress) {
        for (std::vector known{first};;) {
          known = await_rewrite({&path, 1}, known, progress.stop);
          try {
            progress.post([this, fresh = read_reference(path, clip)] {
              input_.keep_reference(fresh);
              prompts_.tell({fresh->path.filename().string() + " has changed, and has been read again" +
                                 (fresh->warning.empty() ? "" : "; " + fresh->warning),
                             false});
            });
          } catch (const Error& error) {
            progress.post([this, problem = std::string(error.what())] {
              prompts_.tell({"The comparison still shows the file as it was. " + problem});
            });
          }
        }
      },
      [](const std::string& /*failure*/) {});  // it ends only when it is stopped
}

}  // namespace ks::app

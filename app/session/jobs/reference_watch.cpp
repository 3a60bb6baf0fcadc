#include "app/session/jobs/reference_watch.h"

#include <utility>

namespace ks::app {
namespace {

// Waits until the file differs from `known` and has come to rest, so that a half-written one is not read.
io::FileStamp await_rewrite(const std::filesystem::path& path, const io::FileStamp& known,
                            const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any stopped;
  for (io::FileStamp last = known;;) {
    stopped.wait_for(lock, stop, std::chrono::milliseconds(300), [] { return false; });
    throw_if_stopped(stop);
    const io::FileStamp now = io::stamp_of(path);
    if (std::exchange(last, now) == now && now != known) return now;
  }
}

}  // namespace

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
        for (io::FileStamp known = first;;) {
          known = await_rewrite(path, known, progress.stop);
          try {
            progress.post([this, fresh = read_reference(path, clip)] {
              input_.keep_reference(fresh);
              prompts_.tell(
                  {fresh->path.filename().string() + " has changed, and has been read again", false});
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

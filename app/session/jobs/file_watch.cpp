#include "app/session/jobs/file_watch.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/sleep.h"

namespace ks::app {

std::vector<io::FileStamp> stamps_of(std::span<const std::filesystem::path> files) {
  std::vector<io::FileStamp> stamps(files.size());
  std::ranges::transform(files, stamps.begin(), io::stamp_of);
  return stamps;
}

std::vector<io::FileStamp> await_rewrite(std::span<const std::filesystem::path> files,
                                         const std::vector<io::FileStamp>& known,
                                         const std::stop_token& stop) {
  for (std::vector<io::FileStamp> last = known;;) {
    sleep_for(std::chrono::milliseconds(last == known ? 200 : 80), stop);
    throw_if_stopped(stop);
    if (std::vector<io::FileStamp> now = stamps_of(files); std::exchange(last, now) == now && now != known)
      return now;
  }
}

}  // namespace ks::app

#include "io/workspace/recovery_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "io/workspace/workspace_file.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

fs::path lock_for(const fs::path& recovery) {
  return fs::path(recovery).replace_extension(".lock");
}

}  // namespace

RecoveryFile::RecoveryFile(fs::path path)
    : path_(std::move(path)),
      lock_(open(lock_for(path_).c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (lock_ < 0) throw Error(fmt::format("{}: {}", lock_for(path_).string(), last_system_error()));
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0) close(std::exchange(lock_, -1));
}

RecoveryFile::RecoveryFile(RecoveryFile&& other) noexcept
    : path_(std::move(other.path_)), lock_(std::exchange(other.lock_, -1)) {}

RecoveryFile& RecoveryFile::operator=(RecoveryFile&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(lock_, other.lock_);
  return *this;
}

RecoveryFile::~RecoveryFile() {
  if (lock_ < 0) return;
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) fs::remove(lock_for(path_), ignored);
  close(lock_);
}

RecoveryFile RecoveryFile::make(const fs::path& state) {
  make_folder(state / "unsaved");
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return RecoveryFile(state / "unsaved" / fmt::format("{:020}-{}{}", now, getpid(), workspace_extension));
}

std::optional<RecoveryFile> RecoveryFile::adopt_orphan(const fs::path& state) {
  std::vector<fs::path> found;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(state / "unsaved", missing)) {
    if (entry.path().extension() == workspace_extension) found.push_back(entry.path());
  }
  std::ranges::sort(found, std::greater());
  for (const fs::path& path : found) {
    RecoveryFile file(path);
    if (file.lock_ >= 0 && fs::exists(path, missing)) return file;
  }
  return std::nullopt;
}

void RecoveryFile::discard() const {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

}  // namespace ks::io

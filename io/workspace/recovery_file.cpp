#include "io/workspace/recovery_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "io/file/input_file.h"
#include "io/file/paths.h"
#include "io/workspace/workspace_file.h"
#include "platform/locks.h"
#include "platform/process.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

fs::path lock_for(const fs::path& recovery) {
  return fs::path(recovery).replace_extension(".lock");
}

}  // namespace

RecoveryFile::RecoveryFile(fs::path path) : path_(std::move(path)) {
  try {
    lock_ = platform::try_lock_file(lock_for(path_));
  } catch (const std::system_error& error) {
    throw Error(fmt::format("{}: {}", lock_for(path_).string(), error.code().message()));
  }
}

RecoveryFile& RecoveryFile::operator=(RecoveryFile&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(lock_, other.lock_);
  return *this;
}

RecoveryFile::~RecoveryFile() {
  if (!lock_) return;
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) fs::remove(lock_for(path_), ignored);
}

RecoveryFile RecoveryFile::make(const fs::path& state) {
  make_folder(state / "unsaved");
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return RecoveryFile(state / "unsaved" /
                      fmt::format("{:020}-{}{}", now, platform::process_id(), workspace_extension));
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
    if (file.lock_ && fs::exists(path, missing)) return file;
  }
  return std::nullopt;
}

fs::path RecoveryFile::set_aside() const {
  fs::path aside = fs::path(path_) += ".unreadable";
  std::error_code problem;
  fs::rename(path_, aside, problem);
  if (problem)
    throw Error(fmt::format("{}: it can be neither read nor renamed ({}); remove it", path_.string(),
                            problem.message()));
  return aside;
}

void RecoveryFile::discard() const {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

}  // namespace ks::io

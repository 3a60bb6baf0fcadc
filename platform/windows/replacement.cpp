#include "platform/replacement.h"

#include <fmt/core.h>

#include <random>

#include "platform/paths.h"
#include "platform/windows/win32.h"

namespace ks::platform {
namespace {

namespace fs = std::filesystem;

// The system deletes a file that is so marked when it is closed, even if the process is killed.
bool mark_for_deletion(std::FILE* stream, bool deletes) {
  FILE_DISPOSITION_INFO disposition{deletes};
  return SetFileInformationByHandle(handle_of(stream), FileDispositionInfo, &disposition,
                                    sizeof disposition) != FALSE;
}

fs::path backup_of(const fs::path& temporary) {
  return fs::path(temporary).replace_extension(L".old");
}

}  // namespace

bool is_device(const fs::path& path) {
  return platform::absolute(path).native().starts_with(LR"(\\.\)");
}

Stream open_if_unreplaceable(const fs::path& path) {
  if (!is_device(path)) return nullptr;
  return stream_of(try_to_open(path, GENERIC_WRITE, OPEN_EXISTING), "wb");
}

Replacement::Replacement(fs::path target) : target_(std::move(target)) {
  // A name that Windows forbids, a write-protected file, or one that Excel holds should fail before any work.
  if (!try_to_open(target_, GENERIC_WRITE | DELETE, OPEN_EXISTING) && GetLastError() != ERROR_FILE_NOT_FOUND)
    throw_last_error();
  std::random_device random;
  temporary_ = target_.parent_path() / fmt::format(".kernelscope-{:08x}{:08x}.tmp", random(), random());
  stream_ = stream_of(try_to_open(temporary_, GENERIC_WRITE | DELETE, CREATE_NEW), "wb");
  temporary_exists_ = !mark_for_deletion(stream(), true);
}

Replacement::~Replacement() {
  stream_.reset();
  settle();
}

void Replacement::flush() {
  if (!stream_) return;
  if (std::fflush(stream()) != 0) throw std::system_error(errno, std::generic_category());
  if (FlushFileBuffers(handle_of(stream())) == FALSE) throw_last_error();
}

void Replacement::name_temporary() {
  if (!stream_ || temporary_exists_) return;
  if (!mark_for_deletion(stream(), false)) throw_last_error();
  temporary_exists_ = true;
}

void Replacement::set_aside() {
  name_temporary();
  stream_.reset();
}

void Replacement::commit() {
  set_aside();
  if (std::error_code missing; !fs::is_regular_file(target_, missing)) {
    if (MoveFileExW(temporary_.c_str(), target_.c_str(), MOVEFILE_WRITE_THROUGH) == FALSE) throw_last_error();
    outcome_ = Outcome::created;
  } else {
    // Unlike a rename, this keeps the file's permissions, and works while the old one is being read.
    if (ReplaceFileW(target_.c_str(), temporary_.c_str(), backup_of(temporary_).c_str(),
                     REPLACEFILE_IGNORE_MERGE_ERRORS, nullptr, nullptr) == FALSE) {
      const DWORD error = GetLastError();
      MoveFileExW(backup_of(temporary_).c_str(), target_.c_str(), 0);  // it may have failed halfway
      throw std::system_error(static_cast<int>(error), std::system_category());
    }
    outcome_ = Outcome::swapped;
  }
  temporary_exists_ = false;
}

void Replacement::undo() noexcept {
  if (outcome_ == Outcome::created) DeleteFileW(target_.c_str());
  // If this fails, the old content at least stays under its other name.
  if (outcome_ == Outcome::swapped)
    MoveFileExW(backup_of(temporary_).c_str(), target_.c_str(), MOVEFILE_REPLACE_EXISTING);
  outcome_ = Outcome::none;
}

void Replacement::settle() noexcept {
  if (temporary_exists_) DeleteFileW(temporary_.c_str());
  if (outcome_ == Outcome::swapped) DeleteFileW(backup_of(temporary_).c_str());
  temporary_exists_ = false;
  outcome_ = Outcome::none;
}

}  // namespace ks::platform

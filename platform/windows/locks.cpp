#include "platform/locks.h"

#include "platform/windows/win32.h"

namespace ks::platform {

Stream try_lock_file(const std::filesystem::path& path) {
  Handle file = try_to_open(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
  if (!file) throw_last_error();
  OVERLAPPED start{};
  if (LockFileEx(file.get(), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &start) == FALSE)
    return nullptr;
  return stream_of(std::move(file), "r+b");
}

}  // namespace ks::platform

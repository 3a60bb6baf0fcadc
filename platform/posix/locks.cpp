#include "platform/locks.h"

#include <fcntl.h>
#include <sys/file.h>

#include "platform/posix/descriptor.h"
#include "platform/posix/errors.h"

namespace ks::platform {

Stream try_lock_file(const std::filesystem::path& path) {
  Descriptor file(open(path.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!file) throw_errno();
  if (flock(file.get(), LOCK_EX | LOCK_NB) != 0) return nullptr;
  return Stream(fdopen(file.release(), "r+"));
}

}  // namespace ks::platform

#include "platform/files.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>

#include "platform/posix/errors.h"

namespace ks::platform {
namespace {

// Not /tmp, which is often in memory.
const char* scratch_folder() {
  const char* chosen = secure_getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/var/tmp";
}

}  // namespace

Stream open_for_reading(const std::filesystem::path& path) {
  Stream stream(std::fopen(path.c_str(), "rbe"));
  if (!stream) throw_errno();
  return stream;
}

std::size_t read_at(std::FILE* stream, std::int64_t offset, std::span<char> bytes) {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t got =
        pread(fileno(stream), &bytes[done], bytes.size() - done, offset + static_cast<off_t>(done));
    if (got < 0) throw_errno();
    if (got == 0) break;
    done += got;
  }
  return done;
}

void seek(std::FILE* stream, std::int64_t offset) {
  if (fseeko(stream, offset, SEEK_SET) != 0) throw_errno();
}

Stream open_scratch_file() {
  std::string name = std::string(scratch_folder()) + "/kernelscope-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor < 0) throw_errno();
  unlink(name.c_str());
  Stream stream(fdopen(descriptor, "w+b"));
  if (!stream) throw std::bad_alloc();
  return stream;
}

std::uintmax_t scratch_room() {
  return std::filesystem::space(scratch_folder()).available;
}

std::optional<FileIdentity> identity_of(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity(status.st_dev, status.st_ino);
}

std::int64_t time_of_writing(const std::filesystem::path& path) {
  std::error_code missing;
  const auto time = std::filesystem::last_write_time(path, missing);
  return missing ? 0 : time.time_since_epoch().count();
}

std::size_t allow_most_open_files() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) throw_errno();
  const rlimit raised{limit.rlim_max, limit.rlim_max};
  return setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
}

std::filesystem::path standard_input_path() {
  return "/dev/stdin";
}

}  // namespace ks::platform

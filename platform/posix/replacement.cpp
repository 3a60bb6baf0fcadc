#include "platform/replacement.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <charconv>
#include <optional>
#include <random>

#include "platform/posix/errors.h"

namespace ks::platform {
namespace {

namespace fs = std::filesystem;

// The shell may have opened such a one to append to a file, which a rename would replace.
std::optional<int> inherited_descriptor(const fs::path& path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  if (path.parent_path() != "/dev/fd" && path.parent_path() != "/proc/self/fd") return std::nullopt;
  const std::string name = path.filename().string();
  int number = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
  return error == std::errc{} && *end == '\0' ? std::optional(number) : std::nullopt;
}

}  // namespace

bool is_device(const fs::path& path) {
  std::error_code missing;
  return fs::is_other(path, missing);
}

Stream open_if_unreplaceable(const fs::path& path) {
  const std::optional<int> inherited = inherited_descriptor(path);
  if (!inherited && !is_device(path)) return nullptr;
  Stream stream(inherited ? fdopen(fcntl(*inherited, F_DUPFD_CLOEXEC, 0), "wb")
                          : std::fopen(path.c_str(), "wbe"));
  if (!stream) throw_errno();
  return stream;
}

Replacement::Replacement(fs::path target) : target_(std::move(target)) {
  std::error_code missing;
  const fs::file_status older = fs::status(target_, missing);
  // A rename would replace even a file that is write-protected.
  if (fs::exists(older) && access(target_.c_str(), W_OK) != 0) throw_errno();
  const fs::path folder = target_.has_parent_path() ? target_.parent_path() : ".";
  std::random_device random;
  temporary_ = folder / fmt::format(".kernelscope-{:08x}{:08x}.tmp", random(), random());

  // A file with no name leaves nothing behind, even after kill -9. Not every file system has them.
  constexpr mode_t permissions = 0666;
  int descriptor =
      fs::exists("/proc/self/fd") ? open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, permissions) : -1;
  if (descriptor < 0) {
    descriptor = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, permissions);
    temporary_exists_ = descriptor >= 0;
  }
  if (descriptor < 0) throw_errno();
  if (fs::exists(older)) fchmod(descriptor, static_cast<mode_t>(older.permissions()));
  stream_.reset(fdopen(descriptor, "wb"));
  if (!stream_) throw std::bad_alloc();
}

Replacement::~Replacement() {
  settle();
}

void Replacement::flush() {
  if (stream_ && (std::fflush(stream()) != 0 || fsync(fileno(stream())) != 0)) throw_errno();
}

void Replacement::name_temporary() {
  if (temporary_exists_) return;
  const std::string unnamed = fmt::format("/proc/self/fd/{}", fileno(stream()));
  if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) throw_errno();
  temporary_exists_ = true;
}

void Replacement::set_aside() {
  name_temporary();
  stream_.reset();
}

void Replacement::commit() {
  name_temporary();
  std::error_code missing;
  const fs::file_status older = fs::symlink_status(target_, missing);
  if (fs::is_regular_file(older) &&
      renameat2(AT_FDCWD, temporary_.c_str(), AT_FDCWD, target_.c_str(), RENAME_EXCHANGE) == 0) {
    outcome_ = Outcome::swapped;
    return;
  }
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) throw_errno();
  temporary_exists_ = false;
  if (!fs::exists(older)) outcome_ = Outcome::created;
}

void Replacement::undo() noexcept {
  if (outcome_ == Outcome::created) unlink(target_.c_str());
  if (outcome_ == Outcome::swapped) {
    // If this fails, the old content at least stays under its hidden name.
    static_cast<void>(std::rename(temporary_.c_str(), target_.c_str()));
    temporary_exists_ = false;
  }
  outcome_ = Outcome::none;
}

void Replacement::settle() noexcept {
  if (temporary_exists_) unlink(temporary_.c_str());
  temporary_exists_ = false;
  outcome_ = Outcome::none;
}

}  // namespace ks::platform

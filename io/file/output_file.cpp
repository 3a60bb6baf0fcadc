#include "io/file/output_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <random>

#include "core/op/field.h"
#include "io/file/input_file.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

// The shell may have opened such a one to append to a file, which a rename would replace.
std::optional<int> inherited_descriptor(const fs::path& path) {
  if (path == "/dev/stdout") return STDOUT_FILENO;
  if (path == "/dev/stderr") return STDERR_FILENO;
  const bool numbered = path.parent_path() == "/dev/fd" || path.parent_path() == "/proc/self/fd";
  return numbered ? parse_integer(path.filename().string()) : std::nullopt;
}

// The file need not exist yet.
fs::path end_of_links(fs::path path) {
  constexpr int most_links = 40;
  std::error_code missing;
  for (int links = 0; fs::is_symlink(path, missing); ++links) {
    if (links == most_links)
      throw Error(fmt::format("{}: its links lead in a circle; choose another name", path.string()));
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

}  // namespace

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(path_) {
  std::error_code problem;
  const fs::file_status older = fs::status(path_, problem);
  if (fs::is_directory(older)) throw Error(fmt::format("{}: this is a folder; name a file", path_.string()));
  if (fs::exists(older) && ::access(path_.c_str(), W_OK) != 0) fail();
  if (const std::optional<int> inherited = inherited_descriptor(path_); inherited || fs::is_other(older)) {
    stream_.reset(inherited ? fdopen(fcntl(*inherited, F_DUPFD_CLOEXEC, 0), "wb")
                            : std::fopen(path_.c_str(), "wbe"));
    if (!stream_) fail();
    return;
  }
  target_ = end_of_links(path_);

  const fs::path folder = target_.has_parent_path() ? target_.parent_path() : ".";
  if (!fs::is_directory(folder, problem)) {
    throw Error(fmt::format("{}: there is no folder {}; create it first", path_.string(), folder.string()));
  }
  temporary_ = folder / fmt::format(".kernelscope-{:08x}.tmp", std::random_device()());
  // A file with no name leaves nothing behind, even after kill -9. Not every file system has them.
  constexpr mode_t permissions = 0666;
  int descriptor =
      fs::exists("/proc/self/fd") ? open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, permissions) : -1;
  if (descriptor < 0) {
    descriptor = open(temporary_.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, permissions);
    temporary_exists_ = descriptor >= 0;
  }
  if (descriptor < 0) fail();
  if (fs::exists(older)) fchmod(descriptor, static_cast<mode_t>(older.permissions()));
  stream_.reset(fdopen(descriptor, "wb"));
  if (!stream_) throw std::bad_alloc();
}

OutputFile::~OutputFile() {
  if (temporary_exists_) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_.get()) != bytes.size()) fail();
}

void OutputFile::seek(std::int64_t offset) {
  if (fseeko(stream_.get(), offset, SEEK_SET) != 0) fail();
}

void OutputFile::flush() {
  if (std::fflush(stream_.get()) != 0) fail();
  if (!temporary_.empty() && fsync(fileno(stream_.get())) != 0) fail();
}

void OutputFile::commit() {
  flush();
  if (temporary_.empty()) return;
  if (!temporary_exists_) {
    const std::string unnamed = fmt::format("/proc/self/fd/{}", fileno(stream_.get()));
    if (linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW) != 0) fail();
    temporary_exists_ = true;
  }
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
  temporary_exists_ = false;
}

void OutputFile::fail() const {
  const std::string reason = last_system_error();
  throw Error(fmt::format("{}: cannot be written ({}); choose another place", path_.string(), reason));
}

}  // namespace ks::io

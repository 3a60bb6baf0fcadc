#include "io/file/output_file.h"

#include <fmt/core.h>

#include <cerrno>

#include "core/base/error.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_output(const fs::path& path, const std::error_code& reason) {
  throw Error(
      fmt::format("{}: cannot be written ({}); choose another place", path.string(), reason.message()));
}

template <class Work>
void writing(const fs::path& path, const Work& work) {
  try {
    work();
  } catch (const std::system_error& error) {
    refuse_output(path, error.code());
  }
}

}  // namespace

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

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  std::error_code missing;
  if (fs::is_directory(path_, missing))
    throw Error(fmt::format("{}: this is a folder; name a file", path_.string()));
  writing(path_, [&] { direct_ = platform::open_if_unreplaceable(path_); });
  if (direct_) return;
  const fs::path target = end_of_links(path_);
  if (target.has_parent_path() && !fs::is_directory(target.parent_path(), missing))
    throw Error(fmt::format("{}: there is no folder {}; create it first", path_.string(),
                            target.parent_path().string()));
  writing(path_, [&] { replacement_.emplace(target); });
}

void OutputFile::write(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream()) != bytes.size())
    refuse_output(path_, {errno, std::generic_category()});
}

void OutputFile::seek(std::int64_t offset) {
  writing(path_, [&] { platform::seek(stream(), offset); });
}

void OutputFile::flush() {
  if (direct_ && std::fflush(stream()) != 0) refuse_output(path_, {errno, std::generic_category()});
  writing(path_, [&] {
    if (replacement_) replacement_->flush();
  });
}

void OutputFile::commit() {
  flush();
  take_place();
  if (replacement_) replacement_->settle();
}

void OutputFile::set_aside() {
  flush();
  writing(path_, [&] {
    if (replacement_) replacement_->set_aside();
  });
}

void OutputFile::take_place() {
  writing(path_, [&] {
    if (replacement_) replacement_->commit();
  });
}

}  // namespace ks::io

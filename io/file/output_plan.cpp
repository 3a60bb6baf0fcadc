#include "io/file/output_plan.h"

#include <fmt/core.h>

#include <ranges>
#include <set>

#include "core/base/error.h"
#include "io/file/file_format.h"
#include "io/file/paths.h"
#include "platform/paths.h"

namespace ks::io {

namespace fs = std::filesystem;

OutputPlan::OutputPlan(const std::vector<fs::path>& outputs, const std::vector<fs::path>& inputs) {
  std::set<std::string> places;
  for (const fs::path& output : outputs) {
    // A device or a pipe takes any number of outputs, and loses nothing by them.
    if (output.empty() || platform::is_device(output)) continue;
    if (!places.insert(platform::comparable_name(platform::resolved(end_of_links(output)))).second)
      throw UsageError(fmt::format("{}: two outputs have this name; give each its own", output.string()));
    if (const std::optional<platform::FileIdentity> identity = platform::identity_of(output))
      replaced_.emplace(*identity, output);
  }
  for (const fs::path& input : inputs) protect(input);
}

OutputPlan::~OutputPlan() {
  files_.clear();
  std::error_code not_empty;
  for (const fs::path& folder : std::views::reverse(new_folders_)) fs::remove(folder, not_empty);
}

void OutputPlan::protect(const fs::path& input) const {
  if (replaced_.empty() || input.empty()) return;
  const auto refuse = [](const fs::path& output) {
    throw UsageError(
        fmt::format("{}: the output would replace the input; choose another name", output.string()));
  };
  if (const std::optional<platform::FileIdentity> identity = platform::identity_of(input);
      identity && replaced_.contains(*identity))
    refuse(replaced_.at(*identity));
  std::error_code missing;
  if (!fs::is_directory(input, missing)) return;
  for (const auto& [identity, output] : replaced_) {
    const bool lies_in_it = fs::equivalent(input / output.filename(), output, missing) ||
                            fs::equivalent(input, platform::resolved(output).parent_path(), missing);
    if (lies_in_it && is_image_file(output)) refuse(output);
  }
}

OutputFile& OutputPlan::open(const fs::path& output) {
  return files_.emplace_back(output);
}

OutputFile& OutputPlan::open_next(const fs::path& output) {
  static const std::size_t most_open = platform::allow_most_open_files() / 2;
  if (files_.size() > most_open) files_.back().set_aside();
  const auto known = std::ssize(new_folders_);
  std::error_code unknown;
  for (fs::path folder = output.parent_path();
       folder.has_filename() && !fs::exists(fs::symlink_status(folder, unknown));
       folder = folder.parent_path())
    new_folders_.insert(new_folders_.begin() + known, folder);
  if (std::ssize(new_folders_) > known) make_folder(output.parent_path());
  return open(output);
}

void OutputPlan::commit() {
  // All are on the disk before any takes its place, so a full disk changes nothing.
  for (OutputFile& file : files_) file.flush();
  try {
    for (OutputFile& file : files_) file.take_place();
  } catch (const Error&) {
    for (OutputFile& file : files_) {
      if (file.replacement_) file.replacement_->undo();
    }
    throw;
  }
  files_.clear();
}

}  // namespace ks::io

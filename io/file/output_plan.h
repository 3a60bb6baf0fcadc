#pragma once

#include <list>
#include <map>
#include <vector>

#include "io/file/output_file.h"

namespace ks::io {

// All files that one command writes. Clashes are refused before any work, and the files appear all together
// or not at all.
class OutputPlan {
 public:
  // Empty paths are passed over, here and in `protect`. Throws UsageError if two outputs are the same file.
  explicit OutputPlan(const std::vector<std::filesystem::path>& outputs,
                      const std::vector<std::filesystem::path>& inputs = {});
  OutputPlan(const OutputPlan&) = delete;
  OutputPlan& operator=(const OutputPlan&) = delete;
  ~OutputPlan();

  // Throws UsageError if an output would replace that file, or an image in that folder.
  void protect(const std::filesystem::path& input) const;

  // Opens one of the planned outputs.
  OutputFile& open(const std::filesystem::path& output);
  // Like `open`, but null for an empty path.
  OutputFile* open_if_named(const std::filesystem::path& output) {
    return output.empty() ? nullptr : &open(output);
  }
  // Like `open`, for any number of files that are written one after the other. It creates missing folders,
  // which go again if they stay empty.
  OutputFile& open_next(const std::filesystem::path& output);
  // Throws Error if any file fails, and the older files are then all as they were.
  void commit();

 private:
  std::map<platform::FileIdentity, std::filesystem::path> replaced_;  // the outputs that exist already
  std::list<OutputFile> files_;
  std::vector<std::filesystem::path> new_folders_;
};

}  // namespace ks::io

#pragma once

#include "engine/run/chain.h"
#include "io/file/file_stamp.h"

namespace ks::app {

// A file of another program's results: either values or tracks.
struct ReferenceFile {
  std::filesystem::path path;
  io::FileStamp stamp{};  // from before it was read
  Buffer values{};
  std::optional<Tracks> tracks{};
  std::string warning{};
};

// The document's reference, ready to be used. `recipes` and `file` are both empty if no reference suits the
// shown stage.
struct ResolvedReference {
  engine::Recipes recipes{};
  std::shared_ptr<const ReferenceFile> file{};
  Point shift{};
  std::string label{};

  explicit operator bool() const { return file || !recipes.empty(); }
  bool operator==(const ResolvedReference&) const = default;
};

// Reads tracks, a NumPy array or a picture, recognised by its content.
std::shared_ptr<const ReferenceFile> read_reference(const std::filesystem::path& path,
                                                    const SourceInfo& clip);

// Prepares a reference for use. `loaded` is its file, and may be null. `own` is the last recipe of the result
// that the reference is compared with.
ResolvedReference resolve_reference(const Reference& reference,
                                    const std::shared_ptr<const ReferenceFile>& loaded,
                                    const engine::Recipe& own);

}  // namespace ks::app

#pragma once

#include "engine/run/chain.h"

namespace ks::app {

// A file of another program's results: one of the two.
struct RivalFile {
  std::filesystem::path path;
  Buffer values{};
  std::optional<Tracks> tracks{};
};

// The document's rival, ready to be used. Both are empty if it has none that suits the shown stage.
struct ReadyRival {
  Recipes recipes{};
  std::shared_ptr<const RivalFile> file{};
  Point shift{};
  std::string label{};

  explicit operator bool() const { return file || !recipes.empty(); }
  bool operator==(const ReadyRival&) const = default;
};

// Tracks, a NumPy array or a picture, recognised by its content.
std::shared_ptr<const RivalFile> read_rival(const std::filesystem::path& path, const SourceInfo& clip);

// `loaded` may be null. `own` is the last recipe of the result that it is compared with.
ReadyRival ready_rival(const Rival& rival, const std::shared_ptr<const RivalFile>& loaded, const Recipe& own);

}  // namespace ks::app

#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ks::ui {

// Lists a folder for the file browser on a thread of its own, since a large or a remote one takes long.
class FolderLister {
 public:
  struct Entry {
    std::string name;
    bool is_folder = false;
    std::uintmax_t bytes = 0;
  };
  using Filter = std::function<bool(const Entry&)>;

  // Gives up any listing that is under way.
  void start(const std::filesystem::path& folder, Filter wanted);
  bool running() const { return work_ != nullptr; }
  // The entries, folders first, once they are there.
  std::optional<std::vector<Entry>> take();

 private:
  struct Work;

  std::shared_ptr<Work> work_;
};

}  // namespace ks::ui

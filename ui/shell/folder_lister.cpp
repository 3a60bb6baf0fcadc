#include "ui/shell/folder_lister.h"

#include <algorithm>
#include <future>
#include <thread>
#include <utility>

#include "core/base/text.h"

namespace ks::ui {
namespace {

namespace fs = std::filesystem;

std::vector<FolderLister::Entry> list_folder(const fs::path& folder, const FolderLister::Filter& wanted,
                                             const std::stop_token& stop) {
  std::vector<std::pair<std::string, FolderLister::Entry>> keyed;
  std::error_code problem;
  for (fs::directory_iterator item(folder, problem); !problem && item != fs::directory_iterator();
       item.increment(problem)) {
    if (stop.stop_requested()) return {};
    std::error_code unreadable;
    FolderLister::Entry entry{item->path().filename().string(), item->is_directory(unreadable)};
    if (!wanted(entry)) continue;
    const std::uintmax_t bytes = entry.is_folder ? 0 : item->file_size(unreadable);
    entry.bytes = unreadable ? 0 : bytes;
    keyed.emplace_back(lower_case(entry.name), entry);
  }
  std::ranges::sort(keyed, {}, [](const auto& each) {
    return std::pair<bool, std::string_view>(!each.second.is_folder, each.first);
  });
  std::vector<FolderLister::Entry> entries;
  entries.reserve(keyed.size());
  for (auto& [key, entry] : keyed) entries.push_back(std::move(entry));
  return entries;
}

}  // namespace

struct FolderLister::Work {
  std::future<std::vector<Entry>> entries;
  std::jthread thread;
};

void FolderLister::start(const fs::path& folder, Filter wanted) {
  std::packaged_task<std::vector<Entry>(const std::stop_token&)> task(
      [folder, wanted = std::move(wanted)](const std::stop_token& stop) {
        return list_folder(folder, wanted, stop);
      });
  work_ = std::make_shared<Work>();
  work_->entries = task.get_future();
  work_->thread = std::jthread(std::move(task));
  // An ordinary folder then shows in the same frame, and does not flicker.
  work_->entries.wait_for(std::chrono::milliseconds(10));
}

std::optional<std::vector<FolderLister::Entry>> FolderLister::take() {
  if (!work_ || work_->entries.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return std::nullopt;
  return std::exchange(work_, nullptr)->entries.get();
}

}  // namespace ks::ui

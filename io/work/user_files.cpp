#include "io/work/user_files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <utility>

#include "io/input_file.h"
#include "io/output_file.h"
#include "io/text_file.h"
#include "io/work/json_node.h"
#include "io/work/workspace_file.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

fs::path xdg_folder(const char* variable, const char* under_home) {
  // NOLINTBEGIN(concurrency-mt-unsafe): nothing sets the environment
  const char* given = std::getenv(variable);
  const char* home = std::getenv("HOME");
  // NOLINTEND(concurrency-mt-unsafe)
  if (given != nullptr && *given == '/') return fs::path(given) / "kernelscope";
  return home != nullptr && *home == '/' ? fs::path(home) / under_home / "kernelscope" : fs::path();
}

void make_folder(const fs::path& folder) {
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem) throw Error(fmt::format("{}: {}", folder.string(), problem.message()));
}

void write_text(const fs::path& path, std::string_view text) {
  make_folder(path.parent_path());
  OutputFile file(path);
  file.write(text);
  file.commit();
}

Preferences layout_in(const fs::path& path) {
  try {
    const JsonNode root(read_text(path));
    Preferences layout;
    root.read("show_controls", layout.show_controls);
    root.read("show_plots", layout.show_plots);
    root.read("controls_width", layout.controls_width, 8, 100);
    root.read("side_width", layout.side_width, 8, 100);
    root.read("plots_height", layout.plots_height, 0, 500);
    root.read("light", layout.light);
    root.read("scale", layout.scale, 0.5, Preferences::greatest_scale);
    return layout;
  } catch (const Error&) {
    return {};
  }
}

fs::path lock_for(const fs::path& recovery) {
  return fs::path(recovery).replace_extension(".lock");
}

}  // namespace

fs::path config_folder() {
  return xdg_folder("XDG_CONFIG_HOME", ".config");
}

fs::path state_folder() {
  return xdg_folder("XDG_STATE_HOME", ".local/state");
}

Preferences read_preferences(const fs::path& config, const fs::path& state) {
  Preferences preferences = layout_in(config / "layout.json");
  std::ifstream recent(state / "recent.txt");
  for (std::string line;
       preferences.recent_files.size() < Preferences::most_recent_files && std::getline(recent, line);) {
    if (line.starts_with('/')) preferences.recent_files.emplace_back(line);
  }
  return preferences;
}

void write_preferences(const fs::path& config, const fs::path& state, const Preferences& preferences) {
  write_text(
      config / "layout.json",
      fmt::format("{{\"show_controls\": {}, \"show_plots\": {}, \"controls_width\": {}, \"side_width\": {}, "
                  "\"plots_height\": {}, \"light\": {}, \"scale\": {}}}\n",
                  preferences.show_controls, preferences.show_plots, preferences.controls_width,
                  preferences.side_width, preferences.plots_height, preferences.light, preferences.scale));
  std::string recent;
  for (const fs::path& path : preferences.recent_files) {
    if (path.string().find('\n') == std::string::npos) recent += path.string() + '\n';
  }
  write_text(state / "recent.txt", recent);
}

RecoveryFile::RecoveryFile(fs::path path)
    : path_(std::move(path)),
      lock_(open(lock_for(path_).c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
  if (lock_ < 0) throw Error(fmt::format("{}: {}", lock_for(path_).string(), last_system_error()));
  if (flock(lock_, LOCK_EX | LOCK_NB) != 0) close(std::exchange(lock_, -1));
}

RecoveryFile::RecoveryFile(RecoveryFile&& other) noexcept
    : path_(std::move(other.path_)), lock_(std::exchange(other.lock_, -1)) {}

RecoveryFile& RecoveryFile::operator=(RecoveryFile&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(lock_, other.lock_);
  return *this;
}

RecoveryFile::~RecoveryFile() {
  if (lock_ < 0) return;
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) fs::remove(lock_for(path_), ignored);
  close(lock_);
}

RecoveryFile RecoveryFile::make(const fs::path& state) {
  make_folder(state / "unsaved");
  const auto now = std::chrono::system_clock::now().time_since_epoch().count();
  return RecoveryFile(state / "unsaved" / fmt::format("{:020}-{}{}", now, getpid(), workspace_extension));
}

std::optional<RecoveryFile> RecoveryFile::adopt_orphan(const fs::path& state) {
  std::vector<fs::path> found;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(state / "unsaved", missing)) {
    if (entry.path().extension() == workspace_extension) found.push_back(entry.path());
  }
  std::ranges::sort(found, std::greater());
  for (const fs::path& path : found) {
    RecoveryFile file(path);
    if (file.lock_ >= 0 && fs::exists(path, missing)) return file;
  }
  return std::nullopt;
}

void RecoveryFile::discard() const {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

}  // namespace ks::io

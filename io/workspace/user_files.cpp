#include "io/workspace/user_files.h"

#include <nlohmann/json.hpp>

#include <fstream>

#include "core/base/error.h"
#include "io/file/output_file.h"
#include "io/file/paths.h"
#include "io/file/text_file.h"
#include "io/formats/json_node.h"
#include "platform/paths.h"

namespace ks::io {
namespace {

namespace fs = std::filesystem;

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
    root.read("show_start_page", layout.show_start_page);
    root.read("has_inspected", layout.has_inspected);
    root.read("scale", layout.scale, Preferences::least_scale - 0.01,
              Preferences::greatest_scale);  // "0.6" is less than 0.6F
    return layout;
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

Preferences read_preferences(const fs::path& config, const fs::path& state) {
  Preferences preferences = layout_in(config / "layout.json");
  std::ifstream recent(state / "recent.txt");
  for (std::string line;
       preferences.recent_files.size() < Preferences::most_recent_files && std::getline(recent, line);) {
    if (platform::is_absolute(line)) preferences.recent_files.emplace_back(line);
  }
  return preferences;
}

void write_preferences(const fs::path& config, const fs::path& state, const Preferences& preferences) {
  const nlohmann::ordered_json layout{{"show_controls", preferences.show_controls},
                                      {"show_plots", preferences.show_plots},
                                      {"controls_width", preferences.controls_width},
                                      {"side_width", preferences.side_width},
                                      {"plots_height", preferences.plots_height},
                                      {"light", preferences.light},
                                      {"show_start_page", preferences.show_start_page},
                                      {"has_inspected", preferences.has_inspected},
                                      {"scale", preferences.scale}};
  write_text(config / "layout.json", layout.dump() + '\n');
  std::string recent;
  for (const fs::path& path : preferences.recent_files) {
    if (path.string().find('\n') == std::string::npos) recent += path.string() + '\n';
  }
  write_text(state / "recent.txt", recent);
}

}  // namespace ks::io

#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "ui/panels/panels.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

namespace fs = std::filesystem;

struct Purpose {
  const char* title;
  std::string_view extensions;  // each followed by a space
  const char* new_name;         // for saving; null for opening
};

Purpose purpose_of(BrowseFor what) {
  switch (what) {
    case BrowseFor::points:
      return {"Open start points", ".csv .tsv .txt ", nullptr};
    case BrowseFor::benchmark:
      return {"Open a saved benchmark", ".json ", nullptr};
    case BrowseFor::runs_export:
      return {"Export the timings", ".csv ", "timings.csv"};
    case BrowseFor::comparison_export:
      return {"Export the comparison", ".csv ", "comparison.csv"};
    case BrowseFor::picture:
      break;
  }
  return {"Open a picture or a clip",
          ".png .jpg .jpeg .bmp .gif .pgm .ppm .tif .tiff .webp .avi .mp4 .m4v .mov .mkv .webm .mpg .mpeg "
          ".wmv .ts .y4m ",
          nullptr};
}

std::string lowered(std::string name) {
  std::ranges::transform(name, name.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return name;
}

fs::path home_folder() {
  const char* home = std::getenv("HOME");  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return home != nullptr ? home : "/";
}

void enter(Browser& browser, const fs::path& folder) {
  std::error_code problem;
  const fs::path target = fs::canonical(folder, problem);
  fs::directory_iterator entry;
  if (!problem) entry = fs::directory_iterator(target, problem);
  browser.problem = problem ? fmt::format("{}: {}", folder.string(), problem.message()) : "";
  if (problem) return;

  browser.folder = target;
  browser.entries.clear();
  for (; !problem && entry != fs::directory_iterator(); entry.increment(problem)) {
    std::error_code unreadable;
    const std::string name = entry->path().filename().string();
    const bool is_folder = entry->is_directory(unreadable);
    const std::string extension = lowered(entry->path().extension().string());
    const bool suits = !extension.empty() &&
                       purpose_of(browser.purpose).extensions.find(extension + ' ') != std::string_view::npos;
    if (!browser.all_files && (name.starts_with('.') || (!is_folder && !suits))) continue;
    const std::uintmax_t bytes = is_folder ? 0 : entry->file_size(unreadable);
    browser.entries.push_back({name, is_folder, unreadable ? 0 : bytes});
  }
  std::ranges::sort(browser.entries, {}, [](const Browser::Entry& each) {
    return std::pair(!each.is_folder, lowered(each.name));
  });
}

void begin_browsing(Browser& browser, BrowseFor purpose) {
  browser.purpose = purpose;
  browser.typed = purpose_of(purpose).new_name != nullptr ? purpose_of(purpose).new_name : "";
  browser.may_replace.clear();
  browser.focus_field = true;
  enter(browser, browser.folder.empty() ? "." : browser.folder);
  if (!browser.problem.empty()) enter(browser, home_folder());
  ImGui::OpenPopup("files");
}

void accept(Context& context) {
  Browser& browser = context.view.browser;
  browser.focus_field = true;
  if (browser.typed.empty()) return;
  const bool from_home = browser.typed == "~" || browser.typed.starts_with("~/");
  fs::path path =
      from_home ? fs::path(home_folder().string() + browser.typed.substr(1)) : browser.folder / browser.typed;
  const char* new_name = purpose_of(browser.purpose).new_name;
  std::error_code problem;
  if (fs::is_directory(path, problem)) {
    enter(browser, path);
    browser.typed = new_name != nullptr ? new_name : "";
    return;
  }
  if (new_name == nullptr) {
    const FileKind kind = browser.purpose == BrowseFor::points ? FileKind::points : FileKind::benchmark;
    context.actions.emplace_back(
        OpenFiles{{path}, browser.purpose == BrowseFor::picture ? FileKind::any : kind});
  } else {
    if (lowered(path.extension().string()) != ".csv") path += ".csv";
    if (fs::exists(path, problem) && std::exchange(browser.may_replace, path) != path) {
      browser.problem = fmt::format("{} exists. Save again to replace it.", path.filename().string());
      return;
    }
    context.actions.emplace_back(ExportTimings{path, browser.purpose == BrowseFor::comparison_export});
  }
  ImGui::CloseCurrentPopup();
}

std::string format_bytes(std::uintmax_t count) {
  const auto bytes = static_cast<double>(count);
  return bytes < 1e6 ? fmt::format("{:.0f} kB", std::ceil(bytes / 1e3))
                     : fmt::format("{:.1f} MB", bytes / 1e6);
}

// Returns whether an entry was double-clicked.
bool draw_entries(const Context& context, Browser& browser) {
  if (browser.entries.empty())
    message_in(remaining_area(), "Nothing here suits. Go up a folder, or tick All files.");
  bool opened = false;
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(browser.entries.size()));
  while (visible.Step()) {
    for (int i = visible.DisplayStart; i < visible.DisplayEnd; ++i) {
      const Browser::Entry& entry = browser.entries[i];
      const Rect row = remaining_area();
      ImGui::PushID(i);
      // The name is drawn apart, because ImGui would cut a label at "##".
      if (ImGui::Selectable("", entry.name == browser.typed,
                            ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups)) {
        browser.typed = entry.name;
        opened = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      }
      ImGui::PopID();
      context.mark("file " + entry.name);
      text_at(row.min, {0, 0}, shortened(entry.name + (entry.is_folder ? "/" : ""), row.width() - em(5)),
              entry.is_folder ? colour::accent : colour::text);
      if (!entry.is_folder)
        text_at({row.max.x, row.min.y}, {1, 0}, format_bytes(entry.bytes), colour::quiet_text);
    }
  }
  return opened;
}

}  // namespace

void draw_file_browser(Context& context) {
  Browser& browser = context.view.browser;
  if (const std::optional<BrowseFor> purpose = std::exchange(browser.requested, std::nullopt))
    begin_browsing(browser, *purpose);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(screen * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(42), screen.x - em(2)), std::min(em(30), screen.y - em(2))});
  if (!ImGui::BeginPopupModal("files", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove))
    return;

  const Purpose purpose = purpose_of(browser.purpose);
  heading(context, purpose.title);
  if (button(context, "Up", "The folder that holds this one")) enter(browser, browser.folder.parent_path());
  ImGui::SameLine();
  if (button(context, "Home", "Your home folder")) enter(browser, home_folder());
  ImGui::SameLine();
  text(shortened(browser.folder.string(), ImGui::GetContentRegionAvail().x), colour::quiet_text);
  tooltip(context, browser.folder.string());

  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::stage);
  ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()}, false,
                    ImGuiWindowFlags_AlwaysUseWindowPadding);
  bool accepted = draw_entries(context, browser);
  ImGui::EndChild();
  ImGui::PopStyleColor();

  if (std::exchange(browser.focus_field, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  ImGui::InputTextWithHint("##name", "Choose a file, or type a name or a path", &browser.typed);
  if (ImGui::IsItemActive()) context.mark("file name");

  if (checkbox(context, "All files", browser.all_files,
               "Also list hidden files, and those with other extensions"))
    enter(browser, browser.folder);
  ImGui::SameLine(0, em(1));
  const char* verb = purpose.new_name != nullptr ? "Save" : "Open";
  const float buttons = buttons_width({"Cancel", verb});
  text(shortened(browser.problem, ImGui::GetContentRegionAvail().x - buttons - em(1)), colour::bad);
  align_right(buttons);
  if (button(context, "Cancel", "Close this dialog (Esc)") || key_pressed(ImGuiKey_Escape))
    ImGui::CloseCurrentPopup();
  ImGui::SameLine();
  accepted |= button(context, verb, "Take the file that is named (Enter)", true);
  if (accepted || key_pressed(ImGuiKey_Enter) || key_pressed(ImGuiKey_KeyPadEnter)) accept(context);
  ImGui::EndPopup();
}

}  // namespace ks::ui

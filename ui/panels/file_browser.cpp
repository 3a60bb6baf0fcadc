#include <fmt/core.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "platform/file_dialog.h"
#include "platform/folders.h"
#include "ui/gallery/gallery.h"
#include "ui/panels/file_choice.h"
#include "ui/panels/panels.h"
#include "ui/shell/imgui_version.h"
#include "ui/widgets/widgets.h"

namespace ks::ui {
namespace {

namespace fs = std::filesystem;

fs::path home_folder() {
  return platform::home_folder().empty() ? "/" : platform::home_folder();
}

void enter(Browser& browser, const fs::path& folder) {
  std::error_code problem;
  const fs::path target = fs::canonical(folder, problem);
  if (!problem) static_cast<void>(fs::directory_iterator(target, problem));  // only to learn whether it opens
  browser.problem = problem ? fmt::format("{}: {}", folder.string(), problem.message()) : "";
  if (problem) return;

  browser.folder = target;
  browser.entries.clear();
  browser.lister.start(
      target, [all = browser.all_files, purpose = purpose_of(browser.purpose),
               any_input = browser.purpose == BrowseFor(FileKind::any)](const FolderLister::Entry& entry) {
        // Echo machines write DICOM files with no extension.
        const bool may_be_input = any_input && !fs::path(entry.name).has_extension();
        return all || (!entry.name.starts_with('.') &&
                       (entry.is_folder || may_be_input || suits(purpose, entry.name)));
      });
}

void begin_browsing(Browser& browser) {
  const char* new_name = purpose_of(browser.purpose).new_name;
  browser.typed = new_name != nullptr ? new_name : "";
  browser.focus_field = true;
  enter(browser, browser.folder.empty() ? "." : browser.folder);
  if (!browser.problem.empty()) enter(browser, home_folder());
  ImGui::OpenPopup("files");
}

fs::path typed_path(const Browser& browser) {
  const bool from_home = browser.typed == "~" || browser.typed.starts_with("~/");
  return from_home ? fs::path(home_folder().string() + browser.typed.substr(1))
                   : browser.folder / browser.typed;
}

fs::path chosen_folder(const Browser& browser) {
  std::error_code missing;
  const bool names_one = !browser.typed.empty() && fs::is_directory(typed_path(browser), missing);
  return names_one ? typed_path(browser) : browser.folder;
}

void accept(Context& context) {
  Browser& browser = context.interaction.browser;
  browser.focus_field = true;
  if (browser.typed.empty()) return;
  const fs::path path = typed_path(browser);
  const char* new_name = purpose_of(browser.purpose).new_name;
  std::error_code problem;
  if (fs::is_directory(path, problem)) {
    enter(browser, path);
    browser.typed = new_name != nullptr ? new_name : "";
    return;
  }
  browser.problem = take_file(context, path);
  if (browser.problem.empty()) ImGui::CloseCurrentPopup();
}

std::string format_bytes(std::uintmax_t count) {
  const auto bytes = static_cast<double>(count);
  return bytes < 1e6 ? fmt::format("{:.0f} kB", std::ceil(bytes / 1e3))
                     : fmt::format("{:.1f} MB", bytes / 1e6);
}

void draw_entry(const Context& context, const FolderLister::Entry& entry, Rect row) {
  // A long clip would be read to its end.
  constexpr std::uintmax_t most_bytes = 64'000'000;
  const Rect picture = row.cut_left(std::round(1.35F * row.height()));
  if (!entry.is_folder && entry.bytes > 0 && entry.bytes <= most_bytes &&
      suits({"", picture_files, nullptr}, entry.name))
    draw_thumbnail(context, {context.interaction.browser.folder / entry.name}, picture, Framing::whole);
  text_at({row.min.x + em(0.5F), row.centre().y}, {0, 0.5F},
          shortened(entry.name + (entry.is_folder ? "/" : ""), row.width() - em(5.5F)),
          entry.is_folder ? colour::accent : colour::text);
  if (!entry.is_folder)
    text_at({row.max.x, row.centre().y}, {1, 0.5F}, format_bytes(entry.bytes), colour::quiet_text);
}

// Returns whether an entry was double-clicked.
bool draw_entries(const Context& context, Browser& browser) {
  if (auto listed = browser.lister.take()) browser.entries = std::move(*listed);
  if (browser.lister.running()) {
    message_in(remaining_area(), "Listing…");
    return false;
  }
  if (browser.entries.empty())
    message_in(remaining_area(), purpose_of(browser.purpose).new_name != nullptr
                                     ? "Type a name below to save into this folder."
                                     : "Nothing here suits. Go up a folder, or tick All files.");
  bool opened = false;
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(browser.entries.size()));
  while (visible.Step()) {
    for (int i = visible.DisplayStart; i < visible.DisplayEnd; ++i) {
      const FolderLister::Entry& entry = browser.entries[i];
      const Rect row = remaining_area().cut_top(em(2));
      ImGui::PushID(i);
      // The name is drawn apart, because ImGui would cut a label at "##".
      if (ImGui::Selectable("", entry.name == browser.typed,
                            ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups,
                            {0, row.height()})) {
        browser.typed = entry.name;
        opened = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      }
      ImGui::PopID();
      context.mark("file " + entry.name);
      draw_entry(context, entry, row);
    }
  }
  return opened;
}

}  // namespace

void draw_file_browser(Context& context) {
  Browser& browser = context.interaction.browser;
  if (const std::optional<BrowseFor> purpose = std::exchange(browser.requested, std::nullopt)) {
    browser.purpose = *purpose;
    browser.folder = folder_to_browse(browser, context.scene);
    browser.may_replace.clear();
    platform::has_file_dialog() ? use_system_dialog(context) : begin_browsing(browser);
  }
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos(screen * 0.5F, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(42), screen.x - em(2)), std::min(em(36), screen.y - em(2))});
  browser.is_open =
      ImGui::BeginPopupModal("files", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  if (!browser.is_open) return;

  const Purpose purpose = purpose_of(browser.purpose);
  heading(context, purpose.title);
  if (button(context, "Up", "The folder that holds this one")) enter(browser, browser.folder.parent_path());
  ImGui::SameLine();
  if (button(context, "Home", "Your home folder")) enter(browser, home_folder());
  ImGui::SameLine();
  if (takes_folder(browser.purpose)) {
    if (button(context, "Open this folder",
               "The selected folder, or else the listed one: as one clip if its pictures fit together, and "
               "else one by one")) {
      context.actions.emplace_back(OpenFiles{{chosen_folder(browser)}, std::get<FileKind>(browser.purpose)});
      ImGui::CloseCurrentPopup();
    }
    ImGui::SameLine();
  }
  text(shortened(browser.folder.string(), ImGui::GetContentRegionAvail().x), colour::quiet_text);
  tooltip(context, browser.folder.string());

  ImGui::PushStyleColor(ImGuiCol_ChildBg, colour::stage);
  imgui::begin_padded_child("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()});
  bool accepted = draw_entries(context, browser);
  ImGui::EndChild();
  ImGui::PopStyleColor();

  note_characters(browser.typed);
  if (std::exchange(browser.focus_field, false)) imgui::focus_next_field();
  ImGui::SetNextItemWidth(-1);
  ImGui::InputTextWithHint("##name", "Choose a file, or type a name or a path", &browser.typed,
                           ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive()) context.mark("file name");

  if (checkbox(context, "All files", browser.all_files,
               "Also list hidden files, and those with other extensions"))
    enter(browser, browser.folder);
  ImGui::SameLine(0, em(1));
  const char* verb = purpose.new_name != nullptr ? "Save" : "Open";
  const float buttons = buttons_width({"Cancel", verb});
  text(shortened(browser.problem, ImGui::GetContentRegionAvail().x - buttons - em(1)), colour::bad);
  align_right(buttons);
  if (button(context, "Cancel", "Close this dialog (Esc)") || escape_pressed()) ImGui::CloseCurrentPopup();
  ImGui::SameLine();
  accepted |= button(context, verb, "Take the file that is named (Enter)", true);
  if (accepted || enter_pressed()) accept(context);
  ImGui::EndPopup();
}

}  // namespace ks::ui

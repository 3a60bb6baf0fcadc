#include "ui/shell/imgui_version.h"

#include <imgui_internal.h>

namespace ks::ui::imgui {

void want_text_input() {
  ImGui::GetCurrentContext()->WantTextInputNextFrame = 1;
}

void smooth_edges_by_one_pixel() {
  ImGui::GetWindowDrawList()->_FringeScale = 1 / ImGui::GetIO().DisplayFramebufferScale.x;
}

void leave_active_item() {
  ImGui::ClearActiveID();
}

void dim_at_once() {
  ImGui::GetCurrentContext()->DimBgRatio = 1;
}

std::string utf8_of(ImWchar character) {
  std::array<char, 5> bytes{};
  ImTextStrToUtf8(bytes.data(), static_cast<int>(bytes.size()), &character, &character + 1);
  return bytes.data();
}

std::vector<ImWchar> characters_of(std::string_view utf8) {
  std::vector<ImWchar> characters;
  while (!utf8.empty()) {
    unsigned character = 0;
    const auto bytes = static_cast<std::size_t>(ImTextCharFromUtf8(&character, utf8.begin(), utf8.end()));
    characters.push_back(static_cast<ImWchar>(character));
    utf8.remove_prefix(std::clamp<std::size_t>(bytes, 1, utf8.size()));
  }
  return characters;
}

}  // namespace ks::ui::imgui

#include "ui/shell/imgui_version.h"

#include <imgui_internal.h>

namespace ks::ui::imgui {

void want_text_input() {
  ImGui::GetCurrentContext()->WantTextInputNextFrame = 1;
}

void leave_active_item() {
  ImGui::ClearActiveID();
}

std::string utf8_of(ImWchar character) {
  std::array<char, 5> bytes{};
  ImTextStrToUtf8(bytes.data(), static_cast<int>(bytes.size()), &character, &character + 1);
  return bytes.data();
}

}  // namespace ks::ui::imgui

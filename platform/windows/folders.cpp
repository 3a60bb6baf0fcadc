#include "platform/folders.h"

#include "platform/paths.h"
#include "platform/process.h"
#include "platform/windows/win32.h"

namespace ks::platform {
namespace {

std::filesystem::path folder_in(const char* variable) {
  std::filesystem::path path = environment(variable).value_or("");
  return is_absolute(path) ? path : "";
}

std::filesystem::path own_folder_in(const char* variable) {
  const std::filesystem::path parent = folder_in(variable);
  return parent.empty() ? "" : parent / "KernelScope";
}

}  // namespace

std::filesystem::path home_folder() {
  return folder_in("USERPROFILE");
}

std::filesystem::path config_folder() {
  return own_folder_in("APPDATA");
}

// It names this machine's files and holds the camera's clips, so it should not roam.
std::filesystem::path state_folder() {
  return own_folder_in("LOCALAPPDATA");
}

std::filesystem::path program_folder() {
  const std::filesystem::path program =
      text_from([](wchar_t* text, DWORD room) { return GetModuleFileNameW(nullptr, text, room); });
  return program.parent_path();
}

std::filesystem::path program_beside(const std::string& name) {
  return program_folder() / (name + ".exe");
}

}  // namespace ks::platform

#include "platform/folders.h"

#include "platform/process.h"

namespace ks::platform {
namespace {

// The XDG specification has a relative path ignored.
std::filesystem::path absolute_path_in(const char* variable) {
  std::filesystem::path path = environment(variable).value_or("");
  return path.is_absolute() ? path : "";
}

std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
  if (const std::filesystem::path given = absolute_path_in(variable); !given.empty())
    return given / "kernelscope";
  return home_folder().empty() ? "" : home_folder() / under_home / "kernelscope";
}

}  // namespace

std::filesystem::path home_folder() {
  return absolute_path_in("HOME");
}

std::filesystem::path config_folder() {
  return xdg_folder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path state_folder() {
  return xdg_folder("XDG_STATE_HOME", ".local/state");
}

std::filesystem::path program_folder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path();
}

std::filesystem::path program_beside(const std::string& name) {
  return program_folder() / name;
}

}  // namespace ks::platform

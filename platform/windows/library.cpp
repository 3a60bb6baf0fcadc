#include "platform/library.h"

#include <fmt/core.h>

#include <stdexcept>

#include "platform/paths.h"
#include "platform/windows/win32.h"

namespace ks::platform {
namespace {

std::string last_reason() {
  return std::system_category().message(static_cast<int>(GetLastError()));
}

// It is looked for beside the program and among the system's, and never in the current folder.
void* load(const std::filesystem::path& file, DWORD flags) {
  const HMODULE library = LoadLibraryExW(file.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | flags);
  if (library == nullptr) {
    const std::string reason = last_reason();
    throw std::runtime_error(fmt::format("{}: {}", file.string(), reason));
  }
  return library;
}

std::string dll_name(const std::string& name, int version) {
  if (name == "cuda") return "nvcuda.dll";
  const bool is_ffmpegs = name.starts_with("av") || name == "swscale";
  return is_ffmpegs ? fmt::format("{}-{}.dll", name, version) : fmt::format("lib{}.dll", name);
}

}  // namespace

Library::Library(const std::string& name, int version) : handle_(load(dll_name(name, version), 0)) {}

Library::Library(const std::filesystem::path& file)
    : handle_(load(platform::absolute(file), LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR)) {}

// As NVIDIA names them: nvrtc64_130_0.dll.
bool Library::is_file_of(const std::string& name, const std::string& file) {
  return file.starts_with(name + "64_") && file.ends_with(".dll") && !file.ends_with(".alt.dll");
}

void* Library::address_of(const char* name) const {
  const FARPROC address = GetProcAddress(static_cast<HMODULE>(handle_), name);
  if (address == nullptr) throw std::runtime_error(fmt::format("{}: {}", name, last_reason()));
  return reinterpret_cast<void*>(address);
}

}  // namespace ks::platform

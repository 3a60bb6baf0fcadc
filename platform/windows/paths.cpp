#include "platform/paths.h"

#include "platform/windows/win32.h"

namespace ks::platform {
namespace {

bool is_network_path(const std::filesystem::path& path) {
  return path.native().find_first_not_of(L"\\/") == 2;
}

// The drive, or the server and its share.
std::string volume_of(const std::filesystem::path& path) {
  if (!is_network_path(path)) return comparable_name(path.root_name());
  const std::wstring& text = path.native();
  return comparable_name(text.substr(0, text.find_first_of(L"\\/", text.find_first_of(L"\\/", 2) + 1)));
}

}  // namespace

bool is_absolute(const std::filesystem::path& path) {
  return path.is_absolute() || is_network_path(path);
}

std::filesystem::path absolute(const std::filesystem::path& path) {
  return text_from([&](wchar_t* text, DWORD room) {
    return GetFullPathNameW(path.empty() ? L"." : path.c_str(), room, text, nullptr);
  });
}

std::filesystem::path normal(const std::filesystem::path& path) {
  return is_network_path(path) ? platform::absolute(path) : path.lexically_normal();
}

// Windows takes ".." before it follows any link, so none needs resolving. This gives each part the case and
// the long form that it has on the disk.
std::filesystem::path resolved(const std::filesystem::path& path) {
  std::filesystem::path whole = platform::absolute(path);
  if (std::wstring real =
          text_from([&](wchar_t* text, DWORD room) { return GetLongPathNameW(whole.c_str(), text, room); });
      !real.empty()) {
    whole = std::move(real);
  } else if (whole.has_filename() && whole.has_parent_path()) {
    whole = resolved(whole.parent_path()) / whole.filename();
  }
  return whole;
}

std::string comparable_name(const std::filesystem::path& path) {
  std::wstring name = std::filesystem::path(path).make_preferred().native();
  CharUpperW(name.data());
  return narrow(name);
}

std::string portable_path(const std::filesystem::path& path, const std::filesystem::path& folder) {
  if (volume_of(path) != volume_of(folder)) return path.string();
  return path.relative_path().lexically_relative(folder.relative_path()).generic_string();
}

}  // namespace ks::platform

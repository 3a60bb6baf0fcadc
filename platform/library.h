#pragma once

#include <filesystem>
#include <string>

namespace ks::platform {

// A shared library that is loaded only when it is needed, and then stays. What fails throws
// std::runtime_error.
class Library {
 public:
  // `name` and `version` are "heif" and 1 for libheif.so.1, or libheif.dll.
  Library(const std::string& name, int version);
  explicit Library(const std::filesystem::path& file);

  // The newest version of that library in or below the folder. Empty if there is none.
  static std::filesystem::path find_below(const std::filesystem::path& folder, const std::string& name);

  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  static bool is_file_of(const std::string& name, const std::string& file);
  void* address_of(const char* name) const;

  void* handle_;
};

}  // namespace ks::platform

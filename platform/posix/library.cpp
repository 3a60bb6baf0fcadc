#include "platform/library.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <stdexcept>

namespace ks::platform {
namespace {

void* loaded(void* address) {
  if (address == nullptr)
    throw std::runtime_error(dlerror());  // NOLINT(concurrency-mt-unsafe): per thread in glibc
  return address;
}

}  // namespace

Library::Library(const std::string& name, int version)
    : handle_(loaded(dlopen(fmt::format("lib{}.so.{}", name, version).c_str(), RTLD_NOW))) {}

Library::Library(const std::filesystem::path& file) : handle_(loaded(dlopen(file.c_str(), RTLD_NOW))) {}

std::filesystem::path Library::find_below(const std::filesystem::path& folder, const std::string& name) {
  std::filesystem::path newest;
  std::error_code problem;
  for (std::filesystem::recursive_directory_iterator entry(folder, problem), end; !problem && entry != end;
       entry.increment(problem)) {
    const std::filesystem::path file = entry->path().filename();
    if (file.string().starts_with(fmt::format("lib{}.so.", name)) && file > newest.filename())
      newest = entry->path();
  }
  return newest;
}

void* Library::address_of(const char* name) const {
  return loaded(dlsym(handle_, name));
}

}  // namespace ks::platform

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

bool Library::is_file_of(const std::string& name, const std::string& file) {
  return file.starts_with(fmt::format("lib{}.so.", name));
}

void* Library::address_of(const char* name) const {
  return loaded(dlsym(handle_, name));
}

}  // namespace ks::platform

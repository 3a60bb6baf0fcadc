#pragma once

#include <cerrno>
#include <system_error>

namespace ks::platform {

[[noreturn]] inline void throw_errno() {
  throw std::system_error(errno, std::generic_category());
}

}  // namespace ks::platform

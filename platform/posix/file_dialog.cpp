#include "platform/file_dialog.h"

namespace ks::platform {

bool has_file_dialog() {
  return false;
}

std::optional<std::filesystem::path> ask_for_file(const FileQuestion& /*question*/) {
  throw std::system_error(std::make_error_code(std::errc::not_supported));
}

}  // namespace ks::platform

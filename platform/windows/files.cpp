#include "platform/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "platform/windows/win32.h"

namespace ks::platform {
namespace {

std::optional<BY_HANDLE_FILE_INFORMATION> facts_of(const std::filesystem::path& path) {
  const Handle file = try_to_open(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file || GetFileInformationByHandle(file.get(), &facts) == FALSE) return std::nullopt;
  return facts;
}

std::uint64_t from_halves(DWORD high, DWORD low) {
  return std::uint64_t{high} << 32 | low;
}

}  // namespace

Stream open_for_reading(const std::filesystem::path& path) {
  return stream_of(try_to_open(path, GENERIC_READ, OPEN_EXISTING), "rb");
}

std::size_t read_at(std::FILE* stream, std::int64_t offset, std::span<char> bytes) {
  std::size_t done = 0;
  while (done < bytes.size()) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset + done);
    place.OffsetHigh = static_cast<DWORD>((offset + done) >> 32);
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size() - done, 1 << 30));
    DWORD got = 0;
    if (ReadFile(handle_of(stream), &bytes[done], wanted, &got, &place) == FALSE &&
        GetLastError() != ERROR_HANDLE_EOF)
      throw_last_error();
    if (got == 0) break;
    done += got;
  }
  return done;
}

void seek(std::FILE* stream, std::int64_t offset) {
  if (_fseeki64(stream, offset, SEEK_SET) != 0) throw std::system_error(errno, std::generic_category());
}

Stream open_scratch_file() {
  std::random_device random;
  const std::string name = fmt::format("kernelscope-{:08x}{:08x}", random(), random());
  const std::filesystem::path path = std::filesystem::temp_directory_path() / name;
  return stream_of(try_to_open(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE),
                   "w+b");
}

std::uintmax_t scratch_room() {
  return std::filesystem::space(std::filesystem::temp_directory_path()).available;
}

std::optional<FileIdentity> identity_of(const std::filesystem::path& path) {
  const auto facts = facts_of(path);
  if (!facts) return std::nullopt;
  return FileIdentity(facts->dwVolumeSerialNumber, from_halves(facts->nFileIndexHigh, facts->nFileIndexLow));
}

std::int64_t time_of_writing(const std::filesystem::path& path) {
  const FILETIME time = facts_of(path).value_or(BY_HANDLE_FILE_INFORMATION{}).ftLastWriteTime;
  return static_cast<std::int64_t>(from_halves(time.dwHighDateTime, time.dwLowDateTime));
}

std::size_t allow_most_open_files() {
  constexpr int most_of_msvcrt = 2048;
  _setmaxstdio(most_of_msvcrt);
  return _getmaxstdio();
}

std::filesystem::path standard_input_path() {
  return text_from([](wchar_t* text, DWORD room) {
    return GetFinalPathNameByHandleW(GetStdHandle(STD_INPUT_HANDLE), text, room, 0);
  });
}

}  // namespace ks::platform

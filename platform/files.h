#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <utility>

// Narrow strings are UTF-8 throughout the program, and libstdc++ converts paths from and to that on every
// system. The C library does not, so files are opened here and never by a narrow name.
// What fails throws std::system_error.
namespace ks::platform {

struct CloseStream {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};
using Stream = std::unique_ptr<std::FILE, CloseStream>;

Stream open_for_reading(const std::filesystem::path& path);
// Returns how many bytes it has read, which is fewer only at the end of the file. Any thread may call it.
// It may move the stream's position.
std::size_t read_at(std::FILE* stream, std::int64_t offset, std::span<char> bytes);
void seek(std::FILE* stream, std::int64_t offset);

// A file with no name, for reading and writing, which takes room on the disk only while it is open.
Stream open_scratch_file();
// The bytes that scratch files could still take.
std::uintmax_t scratch_room();

// What all names of one file share. Nothing if there is no such file.
using FileIdentity = std::pair<std::uint64_t, std::uint64_t>;
std::optional<FileIdentity> identity_of(const std::filesystem::path& path);

// When the file was last written, in the file system's own ticks; 0 if there is no such file. On Windows,
// std::filesystem knows only whole seconds.
std::int64_t time_of_writing(const std::filesystem::path& path);

// Lets the process keep as many files open as the system allows, and returns that number.
std::size_t allow_most_open_files();

// A name for standard input, by which to tell whether that is the same file as another.
std::filesystem::path standard_input_path();

}  // namespace ks::platform

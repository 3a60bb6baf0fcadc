// GLFW's clipboard takes only text. xclip takes any type, and goes on serving it after this program has
// ended.
#include "platform/clipboard.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <thread>

#include "platform/files.h"
#include "platform/posix/errors.h"

namespace ks::platform {
namespace {

// Runs xclip with the file as its standard input or output. Returns whether it succeeded.
bool run_xclip(std::FILE* file, int standard_stream, const std::stop_token& stop) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  posix_spawn_file_actions_adddup2(&actions, fileno(file), standard_stream);
  std::array<std::string, 6> words{"xclip",   "-selection", "clipboard",
                                   "-target", "image/png",  standard_stream == STDIN_FILENO ? "-in" : "-out"};
  std::array<char*, words.size() + 1> arguments{};
  for (std::size_t i = 0; i < words.size(); ++i) arguments.at(i) = words.at(i).data();
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT)
    throw std::runtime_error("pictures on the clipboard need the program xclip; install it");
  if (error != 0) throw std::system_error(error, std::generic_category());

  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (stop.stop_requested() || std::chrono::steady_clock::now() > deadline) {
      kill(child, SIGKILL);
      TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
      throw std::runtime_error("the program that holds the clipboard does not answer");
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return status == 0;
}

}  // namespace

void copy_png(std::string_view png, const std::stop_token& stop) {
  const Stream file = open_scratch_file();
  if (std::fwrite(png.data(), 1, png.size(), file.get()) != png.size() || std::fflush(file.get()) != 0 ||
      lseek(fileno(file.get()), 0, SEEK_SET) != 0)
    throw_errno();
  if (!run_xclip(file.get(), STDIN_FILENO, stop))
    throw std::runtime_error("xclip cannot reach the clipboard, which needs X11 or XWayland");
}

std::string paste_png(const std::stop_token& stop) {
  const Stream file = open_scratch_file();
  if (!run_xclip(file.get(), STDOUT_FILENO, stop)) return "";
  const off_t bytes = lseek(fileno(file.get()), 0, SEEK_END);
  if (bytes < 0) throw_errno();
  std::string png(static_cast<std::size_t>(bytes), '\0');
  png.resize(read_at(file.get(), 0, png));
  // Some owners answer with their text, whichever type is asked for.
  return png.starts_with("\x89PNG") ? png : "";
}

}  // namespace ks::platform

#pragma once

#include <filesystem>

// What tests need of the system, beyond what the program does.
namespace ks::test {

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

inline constexpr const char* null_device = on_windows ? "NUL" : "/dev/null";

bool under_wine();
// Makes this the user's home, with the program's own folders inside. No other thread may run.
void set_home(const std::filesystem::path& folder);

bool is_running(int process);
// As a task manager would. Returns once the process has ended.
void kill_process(int process);

}  // namespace ks::test

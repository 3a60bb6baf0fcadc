#include "platform/process.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <ctime>
#include <fstream>
#include <memory>
#include <sstream>

namespace ks::platform {
namespace {

double milliseconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

}  // namespace

std::vector<std::string> command_line(int argc, const char* const* argv) {
  return {argv + std::min(argc, 1), argv + argc};
}

void open_standard_streams() {}

void show_if_no_console(const std::string& /*message*/) {}

std::optional<std::string> environment(const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing sets the environment
  return value != nullptr ? std::optional<std::string>(value) : std::nullopt;
}

bool stderr_is_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

int process_id() {
  return getpid();
}

double processor_milliseconds() {
  return milliseconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

std::optional<double> milliseconds_since_start() {
  std::string status;
  std::getline(std::ifstream("/proc/self/stat"), status);
  std::istringstream fields(status.substr(status.rfind(')') + 1));
  constexpr int fields_before_start_time = 19;
  std::string skipped;
  for (int i = 0; i < fields_before_start_time; ++i) fields >> skipped;
  double ticks = 0;
  if (!(fields >> ticks)) return std::nullopt;
  return milliseconds_on(CLOCK_BOOTTIME) - ticks * 1e3 / static_cast<double>(sysconf(_SC_CLK_TCK));
}

void prefer_huge_pages(void* block, std::size_t bytes) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (std::align(huge_page, huge_page, block, bytes) != nullptr)
    madvise(block, bytes - bytes % huge_page, MADV_HUGEPAGE);
}

std::string cpu_model_name() {
  std::ifstream description("/proc/cpuinfo");
  for (std::string line; std::getline(description, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "CPU";
}

}  // namespace ks::platform

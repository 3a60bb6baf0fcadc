#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>

#include "platform/files.h"

// Work that may crash, hang or take all memory runs in a helper program, where it cannot harm this one.
namespace ks::platform {

// kernelscope-helper, beside the running program.
std::filesystem::path helper_program();

struct HelperRequest {
  std::string_view bytes;
  std::FILE* file = nullptr;  // for the helper to read with read_at
  std::chrono::milliseconds deadline{};
  std::size_t memory_limit = 0;  // bytes that the helper may take for this request
};

struct HelperReply {
  enum class Outcome : std::uint8_t {
    answered,
    failed,  // the work threw, crashed or ran out of memory
    timed_out,
    killed,  // by the user or the system
    cancelled
  };

  Outcome outcome = Outcome::failed;
  std::string bytes{};
};

// One helper process, for one kind of job. It starts at the first call and serves one call at a time. After
// any outcome but an answer it is ended, and the next call starts another. It never outlives this process.
class Helper {
 public:
  // `job` is the program's only argument.
  Helper(std::filesystem::path program, std::string job);
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper();

  // Any thread may call it. The bytes travel in shared memory. Throws std::system_error if no helper can be
  // started.
  HelperReply call(const HelperRequest& request, const std::stop_token& stop = {});

 private:
  class Child;

  std::filesystem::path program_;
  std::string job_;
  std::timed_mutex mutex_;
  std::unique_ptr<Child> child_;
};

// The helper's side. It answers requests until the other side is gone, and then ends the process.
using HelperJob = std::function<std::string(std::string_view request, std::FILE* file)>;
[[noreturn]] void serve_as_helper(const HelperJob& job);

}  // namespace ks::platform

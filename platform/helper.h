#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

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

// The helper for one kind of job. Its process starts at the first call and serves the later ones too; a call
// that finds it busy starts another, so that no call waits for one that hangs. After any outcome but an
// answer the process is ended. None outlives this process.
class Helper {
 public:
  // `job` is the program's only argument.
  Helper(std::filesystem::path program, std::string job);
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper();

  // Any thread may call it. The bytes travel in shared memory. Throws std::system_error if no helper can be
  // started or reached, with std::errc::protocol_error if the program is not this version's helper.
  HelperReply call(const HelperRequest& request, const std::stop_token& stop = {});

 private:
  class Child;

  std::unique_ptr<Child> take_idle();

  std::filesystem::path program_;
  std::string job_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Child>> idle_;
};

// Runs `work`, during which this process can open no file.
void without_opening_files(const std::function<void()>& work);

// The helper's side. It answers requests until the other side is gone, and then ends the process.
using HelperJob = std::function<std::string(std::string_view request, std::FILE* file)>;
[[noreturn]] void serve_as_helper(const HelperJob& job);

}  // namespace ks::platform

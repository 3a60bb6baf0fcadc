// A helper program that misbehaves on request, for tests/platform/helper_test.cpp.

#include <unistd.h>

#include <csignal>
#include <latch>
#include <stdexcept>
#include <thread>
#include <vector>

#include "platform/helper.h"

namespace {

// Each allocates, and all are alive at once. The C library keeps their stacks and heaps afterwards.
void run_a_thread_on_each_core() {
  std::vector<std::string> texts(std::thread::hardware_concurrency());
  std::latch all_started(std::ssize(texts));
  std::vector<std::jthread> threads;
  threads.reserve(texts.size());
  for (std::string& text : texts) {
    threads.emplace_back([&] {
      text.resize(1000);
      all_started.arrive_and_wait();
    });
  }
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): the test sees any end as a failure
  ks::platform::serve_as_helper([](std::string_view request, std::FILE* file) -> std::string {
    if (request == "pid") return std::to_string(getpid());
    if (request == "abort") std::abort();
    if (request == "throw") throw std::runtime_error("as asked");
    if (request == "kill") static_cast<void>(std::raise(SIGKILL));
    if (request == "sleep") std::this_thread::sleep_for(std::chrono::seconds(20));
    if (request == "allocate beside threads") run_a_thread_on_each_core();
    if (request.starts_with("allocate")) return std::string(std::size_t{200} << 20, 'x').substr(1, 1);
    if (request == "exceed") return std::string(std::size_t{4} << 30, 'x').substr(1, 1);
    std::string answer(request);
    if (file != nullptr) answer.resize(ks::platform::read_at(file, 2, answer));
    return answer;
  });
}

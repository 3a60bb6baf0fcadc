// A helper program that misbehaves on request, for tests/platform/helper_test.cpp.

#include <fstream>
#include <latch>
#include <stdexcept>
#include <thread>
#include <vector>

#include "platform/helper.h"
#include "platform/process.h"
#include "tests/support/system.h"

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

// Before, while and after opening is forbidden.
std::string whether_it_opens(const std::filesystem::path& path) {
  std::string answers;
  const auto try_it = [&] { answers += std::ifstream(path) ? 'y' : 'n'; };
  try_it();
  ks::platform::without_opening_files(try_it);
  try_it();
  return answers;
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): the test sees any end as a failure
  ks::platform::serve_as_helper([](std::string_view request, std::FILE* file) -> std::string {
    if (request == "pid") return std::to_string(ks::platform::process_id());
    if (request == "abort") std::abort();
    if (request == "throw") throw std::runtime_error("as asked");
    if (request == "kill") ks::test::kill_process(ks::platform::process_id());
    if (request == "sleep") std::this_thread::sleep_for(std::chrono::seconds(20));
    if (request == "allocate beside threads") run_a_thread_on_each_core();
    if (request.starts_with("allocate")) return std::string(std::size_t{200} << 20, 'x').substr(1, 1);
    if (request == "exceed") return std::string(std::size_t{4} << 30, 'x').substr(1, 1);
    if (request.starts_with("open ")) return whether_it_opens(request.substr(5));
    std::string answer(request);
    if (file != nullptr) answer.resize(ks::platform::read_at(file, 2, answer));
    return answer;
  });
}

// A helper program that misbehaves on request, for tests/platform/helper_test.cpp.

#include <unistd.h>

#include <csignal>
#include <stdexcept>
#include <thread>

#include "platform/helper.h"

int main() {  // NOLINT(bugprone-exception-escape): the test sees any end as a failure
  ks::platform::serve_as_helper([](std::string_view request, std::FILE* file) -> std::string {
    if (request == "pid") return std::to_string(getpid());
    if (request == "abort") std::abort();
    if (request == "throw") throw std::runtime_error("as asked");
    if (request == "kill") static_cast<void>(std::raise(SIGKILL));
    if (request == "sleep") std::this_thread::sleep_for(std::chrono::seconds(20));
    if (request == "allocate") return std::string(std::size_t{200} << 20, 'x').substr(1, 1);
    std::string answer(request);
    if (file != nullptr) answer.resize(ks::platform::read_at(file, 2, answer));
    return answer;
  });
}

#include "platform/helper.h"

#include <fstream>
#include <future>

#include "platform/folders.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

using namespace std::chrono_literals;
using Outcome = platform::HelperReply::Outcome;

class HelperTest : public testing::Test {
 protected:
  platform::HelperReply call(std::string_view bytes, const std::stop_token& stop = {}) {
    return helper_.call({bytes, nullptr, 60s, std::size_t{100} << 20}, stop);
  }
  int pid() { return std::stoi(call("pid").bytes); }

  platform::Helper helper_{platform::program_beside("toy_helper"), "any"};
};

TEST_F(HelperTest, ItAnswersCallsOfAnySizeFromSeveralThreadsAndKeepsItsProcess) {
  std::vector<std::future<bool>> calls;
  for (const std::size_t size : {0, 1, 4096, 20'000'001}) {
    calls.push_back(
        std::async(std::launch::async, [this, bytes = std::string(size, static_cast<char>(size))] {
          const platform::HelperReply reply = call(bytes);
          return reply.outcome == Outcome::answered && reply.bytes == bytes;
        }));
  }
  for (std::future<bool>& echoed : calls) EXPECT_TRUE(echoed.get());
  EXPECT_EQ(pid(), pid());
}

TEST_F(HelperTest, ItReadsAFileThatHasNoNameAnyMore) {
  const TemporaryFolder folder;
  std::ofstream(folder / "file") << "abcdefg";
  const platform::Stream file = platform::open_for_reading(folder / "file");
  std::filesystem::remove(folder / "file");
  EXPECT_EQ(helper_.call({"???", file.get(), 60s, 1 << 24}).bytes, "cde");
}

TEST_F(HelperTest, EachFailureIsToldApartAndTheNextCallGetsANewProcess) {
  for (const auto& [request, outcome] : {std::pair("abort", Outcome::failed),
                                         {"throw", Outcome::failed},
                                         {"exceed", Outcome::failed},
                                         {"kill", Outcome::killed}}) {
    if (under_wine() && request == std::string("exceed")) continue;  // Wine ignores a job's limit on memory
    const int before = pid();
    EXPECT_EQ(call(request).outcome, outcome) << request;
    EXPECT_NE(pid(), before) << request;
  }
  EXPECT_EQ(helper_.call({"allocate", nullptr, 60s, std::size_t{1} << 30}).bytes, "x");
}

TEST_F(HelperTest, ItCanBeKeptFromOpeningFilesForAWhile) {
  const TemporaryFolder folder;
  std::ofstream(folder / "file") << "secret";
  EXPECT_EQ(call("open " + (folder / "file").string()).bytes, "yny");
}

TEST_F(HelperTest, ADeadlineEndsTheProcess) {
  const int before = pid();
  EXPECT_EQ(helper_.call({"sleep", nullptr, 50ms, 1 << 24}).outcome, Outcome::timed_out);
  EXPECT_FALSE(is_running(before));
}

TEST_F(HelperTest, ACallThatHangsHoldsUpNoOtherAndCanBeCancelled) {
  const std::stop_source stop;
  auto hanging = std::async(std::launch::async, [&] { return call("sleep", stop.get_token()).outcome; });
  std::this_thread::sleep_for(100ms);
  EXPECT_EQ(call("hello").bytes, "hello");
  stop.request_stop();
  EXPECT_EQ(hanging.get(), Outcome::cancelled);
}

TEST_F(HelperTest, ThreadsDoNotUseUpTheMemoryLimit) {
  EXPECT_EQ(helper_.call({"allocate beside threads", nullptr, 60s, std::size_t{240} << 20}).bytes, "x");
}

TEST_F(HelperTest, OneThatWasKilledWhileIdleCostsNoCall) {
  kill_process(pid());
  EXPECT_EQ(call("hello").bytes, "hello");
}

TEST(Helper, AMissingProgramOrAnotherProgramIsAnError) {
  const std::array others = on_windows ? std::array{"C:/Windows/System32/hostname.exe", "C:/Windows/win.ini"}
                                       : std::array{"/bin/true", "/bin/false"};
  for (const char* program : {"/no such helper", others[0], others[1]}) {
    platform::Helper helper(program, "any");
    EXPECT_THROW(helper.call({"", nullptr, 60s, 0}), std::system_error) << program;
  }
}

}  // namespace
}  // namespace ks::test

#include "io/results/benchmark_file.h"

#include <gmock/gmock.h>

#include "tests/support/support.h"

namespace ks::test {
namespace {

using testing::HasSubstr;

TEST(BenchmarkFile, ReadsBackWhatItWrote) {
  BenchmarkReport report;
  report.hardware = {"A \"CPU\"", "AVX2", 4, "A GPU"};
  report.rows = {
      {"blur", "cuda-tuned", "--size 5", {640, 480}, 3, {1.5, 2.5}, {3.5, 4.5}, 5, 6, 7, 8, 1843200, 9}};
  const BenchmarkReport read = io::parse_benchmark(io::benchmark_json(report));
  EXPECT_EQ(read.hardware.describe(), "A GPU and A \"CPU\" (4 threads, AVX2)");
  ASSERT_EQ(read.rows.size(), 1U);
  EXPECT_EQ(read.rows[0].with_transfers(), 5 + 1.5 + 6);
  EXPECT_EQ(read.rows[0].differing, 9);
  EXPECT_EQ(io::benchmark_json(read), io::benchmark_json(report));
}

TEST(BenchmarkFile, RefusesAnythingElse) {
  const auto refusal = [](const std::string& json) { return error_of([&] { io::parse_benchmark(json); }); };
  const auto with_row = [](const std::string& row) {
    return R"({"hardware": {"cpu": "", "instruction_set": "", "threads": 1}, "results": [)" + row + "]}";
  };
  EXPECT_THAT(refusal("{"), HasSubstr("not JSON"));
  EXPECT_THAT(refusal("{}"), HasSubstr("has no \"results\""));
  EXPECT_THAT(refusal("[1]"), HasSubstr("must be an object"));
  EXPECT_THAT(refusal(std::string(100'000, '[')), HasSubstr("nested deeper"));
  EXPECT_THAT(refusal(with_row("3")), HasSubstr("results[0] must be an object"));
  EXPECT_THAT(refusal(with_row(R"({"op": "", "variant": "", "width": 1, "height": 1, "median_us": -1})")),
              HasSubstr("results[0].median_us must be a number"));
}

}  // namespace
}  // namespace ks::test

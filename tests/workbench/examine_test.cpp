#include "workbench/run/examine.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>

#include "tests/support/support.h"
#include "workbench/run/gpu_run.h"

namespace ks::workbench {
namespace {

using testing::HasSubstr;

KernelRun run_of_text(const std::string& text, Size size = {64, 32}) {
  return {std::make_shared<const UserKernel>(KernelFile{"k.cu", text}),
          test::random_picture({size.width, size.height, 1}, 1)};
}

// `body` is on line 3.
KernelRun run_of_body(const std::string& body) {
  return run_of_text(
      "__global__ void k(const unsigned char* in, unsigned char* out, int width, int height) {\n"
      "  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y, i = y * width + x;\n" +
      body + "\n}");
}

const TraceStep& step_with_access(const Trace& trace, int line) {
  const auto found = std::ranges::find_if(
      trace.steps, [&](const TraceStep& step) { return step.line == line && !step.accesses.empty(); });
  return trace.steps.at(found - trace.steps.begin());
}

class TracedTile : public testing::Test {
 protected:
  const KernelRun run_ =
      run_of_text(R"(__global__ void k(const unsigned char* in, unsigned char* out, int width) {
    __shared__ int tile[16][16];
    int tx = threadIdx.x, ty = threadIdx.y, i = (blockIdx.y * 16 + ty) * width + blockIdx.x * 16 + tx;
    tile[ty][tx] = in[i];
    __syncthreads();
    if (tx < 12)
      out[i] = tile[tx][ty];
  })");
  const Report report_ = examine(run_).report;
  // Its warp has the rows 18 and 19, from x = 32 on.
  const ThreadId thread_ = test::present(report_.writer_of(37, 19));
  const Trace trace_ = trace_warp(run_, report_.passes, thread_);
};

TEST_F(TracedTile, APixelLeadsToItsThread) {
  EXPECT_EQ(thread_, (ThreadId{0, 6, 53}));
  EXPECT_EQ(trace_.warp(), 1);
  EXPECT_EQ(trace_.lane(), 21);
  EXPECT_FALSE(report_.writer_of(44, 19));
}

TEST_F(TracedTile, StepsFollowTheLinesWithTheirLanes) {
  std::vector<std::pair<int, LaneMask>> steps;
  for (const TraceStep& step : trace_.steps) {
    if (step.line >= 3 && step.line <= 7) steps.emplace_back(step.line, step.active);
    EXPECT_EQ(step.at_barrier, step.line == 5);
  }
  EXPECT_EQ(steps, (decltype(steps){{3, ~0U}, {4, ~0U}, {5, ~0U}, {6, ~0U}, {7, 0x0FFF0FFF}}));
  EXPECT_FALSE(trace_.is_cut);
}

TEST_F(TracedTile, AccessesHaveTheirPlacesValuesAndCosts) {
  const TracedAccess& load = step_with_access(trace_, 4).accesses.at(0);
  EXPECT_EQ(trace_.arrays.at(load.array).name, "in");
  EXPECT_EQ(load.offsets[21], 19 * 64 + 37);
  EXPECT_EQ(load.values[21], run_.picture.pixels()(37, 19));
  EXPECT_EQ(load.cost, 2);
  const TracedAccess& column = step_with_access(trace_, 7).accesses.at(0);
  EXPECT_EQ(trace_.arrays.at(column.array).element_at(column.offsets[21]), "tile[5][3]");
  EXPECT_EQ(column.values[21], run_.picture.pixels()(35, 21));
  EXPECT_EQ(column.cost, 6);  // 12 words of a column, in two banks
}

TEST_F(TracedTile, TheWholeBlockFillsTheTileBeforeTheBarrierOpens) {
  ASSERT_EQ(trace_.shared_writes.size(), 256);
  for (const SharedWrite& write : trace_.shared_writes) {
    const int x = 32 + static_cast<int>(write.thread % 16);
    const int y = 16 + static_cast<int>(write.thread / 16);
    EXPECT_EQ(write.offset, 4 * write.thread);
    EXPECT_EQ(write.input_offset, y * 64 + x);
    EXPECT_EQ(write.value, run_.picture.pixels()(x, y));
  }
  EXPECT_EQ(step_with_access(trace_, 4).shared_writes, 64);
  EXPECT_EQ(step_with_access(trace_, 7).shared_writes, 256);
}

TEST(AwkwardSize, ShowsWhatARoundSizeHides) {
  const std::vector<std::pair<std::string, FindingKind>> cases{
      {"out[i] = 1;", FindingKind::out_of_bounds},
      {"if (x >= width || y >= height) return; __syncthreads(); out[i] = 1;", FindingKind::skipped_barrier},
      {"if (x < width / 16 * 16 && y < height) out[i] = 1;", FindingKind::unwritten_output},
      {"if (x < width / 4 && y < height) ((uchar4*)(out + y * width))[x] = make_uchar4(x, y, 0, 0);",
       FindingKind::misaligned}};
  for (const auto& [body, kind] : cases) {
    SCOPED_TRACE(body);
    const KernelRun run = run_of_body(body);
    Report report = examine(run, Scrutiny::errors).report;
    ASSERT_TRUE(report.findings.empty());
    add_awkward_findings(report, run);
    ASSERT_FALSE(report.findings.empty());
    EXPECT_EQ(report.findings.front().kind, kind);
    EXPECT_EQ(report.findings.front().only_at, awkward_size);
    EXPECT_FALSE(report.findings.front().thread);
  }
}

TEST(AwkwardSize, RepeatsNoFinding) {
  const KernelRun run = run_of_body("if (x < width && y < height) out[i] = in[i + 1];");
  Report report = examine(run).report;
  add_awkward_findings(report, run);
  ASSERT_EQ(report.findings.size(), 1);
  EXPECT_FALSE(report.findings.front().only_at);
}

TEST(AwkwardSize, IsPassedOverIfTheLaunchNeedsALargerPicture) {
  const KernelRun run = run_of_text(
      "//@ launch k<<<width / 256, 256>>>(out)\n__global__ void k(char* out) { out[threadIdx.x] = 1; }",
      {256, 1});
  Report report = examine(run).report;
  add_awkward_findings(report, run);
  EXPECT_TRUE(report.findings.empty());
}

TEST(Examine, MarksOnlyThePixelsOfTheThreadsAtFault) {
  const Report report = examine(run_of_body("out[i] = in[i + width];")).report;
  for (int y = 0; y < 32; ++y) {
    std::uint16_t mark = 0;
    std::memcpy(&mark, report.output_marks.row(y), sizeof(mark));
    EXPECT_EQ(mark, y == 31 ? bit_of(FindingKind::out_of_bounds) : 0) << y;
  }
}

TEST(Examine, StopsAtTheLimitOfInstructions) {
  KernelRun run = run_of_body("for (int j = 0; j < 9999; ++j) out[i] = j;");
  run.max_instructions = 2'000'000;
  EXPECT_THAT(test::error_of([&] { examine(run); }), HasSubstr("limit of 2 million instructions"));
}

void expect_a_good_run_on_the_gpu() {
  const KernelRun run = run_of_body("out[i] = in[i];");
  EXPECT_TRUE(test::same_values(run_on_gpu(run, GpuTiming::one_run).output, run.picture));
}

TEST(KernelOnGpu, AnIllegalAddressSpoilsNoLaterRun) {
  KS_SKIP_UNLESS_RUNNABLE("cuda-global");
  const KernelRun run = run_of_body("out[i + (1LL << 38)] = 1;");
  EXPECT_THAT(test::error_of([&] { run_on_gpu(run, GpuTiming::one_run); }), HasSubstr("illegal"));
  expect_a_good_run_on_the_gpu();
}

// The loop ends by itself after 2.5 s, whatever becomes of its process.
TEST(KernelOnGpu, ATimeOutSpoilsNoLaterRun) {
  KS_SKIP_UNLESS_RUNNABLE("cuda-global");
  const KernelRun run = run_of_body(R"(long long start, now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
    do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now)); while (now - start < 2500000000);
    out[i] = 1;)");
  expect_a_good_run_on_the_gpu();
  EXPECT_THAT(test::error_of([&] { run_on_gpu(run, GpuTiming::one_run, std::chrono::seconds(1)); }),
              HasSubstr("stopped after 1 s"));
  expect_a_good_run_on_the_gpu();
}

}  // namespace
}  // namespace ks::workbench

#include <gmock/gmock.h>

#include <iostream>

#include "engine/run/chain.h"
#include "gpu/gpu.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

TEST(Chain, RunOnceItNeedsNoMoreBuffersForMoreStages) {
  const Parameters blur = parameters_from("blur --size 3");
  const auto allocations = [&](std::size_t stages) {
    engine::Runner runner(1);
    const engine::Recipes recipes(stages, {blur, blur.operation().oracle_variant()});
    engine::compute_chain(runner, recipes, random_picture({64, 48}, 1));
    return runner.processor(Memory::host).pool().allocations();
  };
  EXPECT_GT(allocations(2), 0);
  EXPECT_EQ(allocations(15), allocations(2));
}

// Gives a kernel an input at an address that is not mapped, and reports what becomes of the GPU.
[[noreturn]] void lose_the_context() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the address must be a wrong one
  BufferPool nowhere(
      Memory::device, [](std::size_t) { return reinterpret_cast<std::byte*>(0x10000); },
      [](std::byte*) noexcept {});
  const Parameters blur = parameters_from("blur --size 3");
  engine::Runner runner(1);
  std::cerr << error_of([&] {
    runner.compute({blur, engine::choose_variant(blur, "cuda-global")}, nowhere.take({64, 64}));
  }) << "; " << gpu::status().unavailable_reason
            << "; the fastest is " << engine::choose_variant(blur, "")->name;
  std::_Exit(gpu::status().available ? 1 : 0);
}

TEST(Gpu, IsNoLongerAvailableOnceItsContextIsDead) {
  KS_SKIP_UNLESS_RUNNABLE("cuda-global");
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(lose_the_context(), testing::ExitedWithCode(0),
              "illegal memory access.*CUDA has stopped.*the fastest is cpu-");
}

TEST(ProcessorChoice, OnlyLongWorkRepaysTheStartOfCuda) {
  const auto repays = [](const std::string& command, Shape frame, std::size_t frames, int threads) {
    return engine::outlasts_cuda_start({{parameters_from(command)}}, frame, frames, threads);
  };
  const Shape large{3840, 2160, 3};
  EXPECT_FALSE(repays("blur", {512, 512}, 1, 2));
  EXPECT_FALSE(repays("hog", large, 1, 2));
  EXPECT_TRUE(repays("hog", large, 1000, 2));
  EXPECT_TRUE(repays("blur --size 63", large, 100, 2));
  // On many cores a light blur takes less time than the copies to the GPU and back.
  EXPECT_FALSE(repays("blur", large, 100'000, 16));
}

}  // namespace
}  // namespace ks::test

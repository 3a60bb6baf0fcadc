#include <array>
#include <numeric>

#include "core/base/error.h"
#include "engine/batch/in_order.h"
#include "engine/batch/memory_log.h"
#include "io/file/text_file.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

TEST(InOrder, UsesEachItemInOrderBeforeItsSlotIsTakenAgain) {
  std::array<std::size_t, 3> slots{};
  std::vector<std::size_t> used;
  engine::InOrder{.count = 500,
                  .threads = 4,
                  .slots = slots.size(),
                  .new_maker = [&] { return [&](std::size_t item) { slots[item % slots.size()] = item; }; },
                  .use = [&](std::size_t item) { used.push_back(slots[item % slots.size()]); }}
      .run();
  std::vector<std::size_t> expected(500);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(used, expected);
}

TEST(InOrder, EndsAtAFailureOnEitherSide) {
  const engine::InOrder::Take failing = [](std::size_t item) {
    if (item == 7) throw Error("seven");
  };
  const engine::InOrder::Take idle = [](std::size_t /*item*/) {};
  EXPECT_EQ(error_of([&] {
              engine::InOrder{100, 3, 4, [&] { return engine::InOrder::Take(failing); }, idle}.run();
            }),
            "seven");
  EXPECT_EQ(error_of([&] {
              engine::InOrder{100, 3, 4, [&] { return engine::InOrder::Take(idle); }, failing}.run();
            }),
            "seven");
}

TEST(MemoryLog, HasRowsOnlyWhereMemoryWasAllocatedOrFreed) {
  const TemporaryFolder folder;
  io::OutputFile file(folder / "log.csv");
  engine::MemoryLog log(&file, [] { return gpu::MemoryUse{.used = 3 << 19, .total = 8 << 20}; });
  BufferPool pool;
  for (const char* image : {"=a.png", "b.png"}) log.watch(image, pool, [&] { pool.take({8, 8}); });
  log.note_freed("b.png");
  file.commit();
  EXPECT_EQ(io::read_text(folder / "log.csv"),
            "filename,Label,Used Memory (MB),Free Memory (MB),Total Memory (MB)\n"
            "\"'=a.png\",before allocating,1.50,6.50,8.00\n"
            "\"'=a.png\",after allocating,1.50,6.50,8.00\n"
            "b.png,after freeing,1.50,6.50,8.00\n");
}

}  // namespace
}  // namespace ks::test

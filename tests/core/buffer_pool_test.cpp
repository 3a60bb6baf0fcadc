#include "core/image/buffer_pool.h"

#include "tests/support/support.h"

namespace ks::test {
namespace {

TEST(BufferPool, ReusesMemoryOnlyOnceNobodyHoldsIt) {
  BufferPool pool;
  Buffer held = pool.take({100, 100});
  const std::byte* address = held.row(0);
  EXPECT_NE(pool.take({100, 100}).row(0), address);
  held = {};
  EXPECT_EQ(pool.take({100, 100}).row(0), address);
  EXPECT_EQ(pool.allocations(), 2);
}

TEST(BufferPool, AllocatesOnlyWhenAResultGrows) {
  BufferPool pool;
  for (const int side : {300, 20, 299, 1, 300}) pool.take({side, side});
  EXPECT_EQ(pool.allocations(), 1);
  pool.take({400, 400});
  EXPECT_EQ(pool.allocations(), 2);
}

TEST(BufferPool, ABufferOutlivesItsPool) {
  const Buffer buffer = BufferPool().take({8, 8});
  buffer.mutable_pixels()(7, 7) = 42;
  EXPECT_EQ(buffer.pixels()(7, 7), 42);
}

TEST(BufferPool, ABufferThatOutlivesItsPoolKeepsNoOtherBlock) {
  static int blocks = 0;
  std::optional<BufferPool> pool(
      std::in_place, Memory::host, [](std::size_t bytes) { return ++blocks, allocate_host(bytes); },
      [](std::byte* block) noexcept { --blocks, free_host(block); });
  const Buffer kept = pool->take({8, 8});
  Buffer dropped_later = pool->take({8, 8});
  pool->take({900, 900});
  pool.reset();
  EXPECT_EQ(blocks, 2);
  dropped_later = {};
  EXPECT_EQ(blocks, 1);
}

TEST(Buffer, RowsAreAlignedAndPaddedToWholeVectors) {
  const Buffer rgb({65, 3, 3});
  EXPECT_EQ(rgb.pitch(), 128U * 3);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(rgb.row(1)) % 64, 0U);
  EXPECT_EQ(Buffer({3, 1, 9, ValueType::f32}).pitch(), 64 * sizeof(float));
}

}  // namespace
}  // namespace ks::test

#pragma once

#include <functional>

#include "core/op/schedule.h"
#include "core/op/variant.h"

namespace ks::cpu {

int available_threads();

// Splits 0..count into bands, and calls `work(begin, end)` for each, on up to `threads` threads.
void for_each_band(int count, int threads, const std::function<void(int, int)>& work);

// Calls `work(row)` for each row in 0..count, on up to `threads` threads.
template <class Work>
void for_each_row(int count, int threads, const Work& work) {
  for_each_band(count, threads, [&](int begin, int end) {
    for (int row = begin; row < end; ++row) work(row);
  });
}

// Calls `work(item)` for each item in 0..count. Each thread takes the next item when it is free, which suits
// items of unequal cost.
void for_each_item(std::size_t count, int threads, const std::function<void(std::size_t)>& work);

// Splits a kernel's pass into bands, and adds it to the schedule if one is being recorded.
void for_each_band(const Rows& rows, int threads, const std::function<void(int, int)>& work);

// Calls `work(row)` for each row of a pass, on the run's threads, until the run is asked to stop.
template <class Work>
void for_each_row(const Rows& rows, const Run& run, const Work& work) {
  for_each_band(rows, run.threads, [&](int begin, int end) {
    for (int row = begin; row < end && !run.stop.stop_requested(); ++row) work(row);
  });
}

}  // namespace ks::cpu

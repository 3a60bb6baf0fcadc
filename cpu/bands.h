#pragma once

#include <functional>

#include "core/op/schedule.h"
#include "core/op/variant.h"

namespace ks::cpu {

int available_threads();

// Splits 0..count into bands, and calls `work(begin, end)` for each, on up to `threads` threads.
void for_each_band(int count, int threads, const std::function<void(int, int)>& work);

// The same, one index at a time.
template <class Work>
void for_each_row(int count, int threads, const Work& work) {
  for_each_band(count, threads, [&](int begin, int end) {
    for (int row = begin; row < end; ++row) work(row);
  });
}

// The same for a pass of a kernel, which becomes part of the schedule if that is being recorded.
void for_each_band(const Rows& rows, int threads, const std::function<void(int, int)>& work);

// One row at a time, with a run's threads, and only until it is asked to stop.
template <class Work>
void for_each_row(const Rows& rows, const Run& run, const Work& work) {
  for_each_band(rows, run.threads, [&](int begin, int end) {
    for (int row = begin; row < end && !run.stop.stop_requested(); ++row) work(row);
  });
}

}  // namespace ks::cpu

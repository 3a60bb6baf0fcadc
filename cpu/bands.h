#pragma once

#include <functional>

#include "core/variant.h"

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

// The same, with a run's threads, and only until it is asked to stop.
template <class Work>
void for_each_row(int count, const Run& run, const Work& work) {
  for_each_band(count, run.threads, [&](int begin, int end) {
    for (int row = begin; row < end && !run.stop.stop_requested(); ++row) work(row);
  });
}

}  // namespace ks::cpu

#include "cpu/bands.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace ks::cpu {

int available_threads() {
  return tbb::info::default_concurrency();
}

void for_each_band(int count, int threads, const std::function<void(int, int)>& work) {
  const int bands = std::min(count, threads);
  const auto edge = [&](int band) { return band_start(band, bands, count); };
  if (bands <= 1) {
    work(0, count);
    return;
  }
#ifdef __SANITIZE_THREAD__
  // ThreadSanitizer cannot see the locks inside a oneTBB that was built without it.
  std::vector<std::jthread> workers;
  for (int band = 0; band < bands; ++band) workers.emplace_back(work, edge(band), edge(band + 1));
#else
  // Otherwise the last thread that used oneTBB waits for its workers as it ends, which deadlocks with MinGW.
  static const tbb::task_scheduler_handle keeps_workers{tbb::attach{}};
  // A fixed share for each thread keeps a band in the same core's cache from one run to the next.
  tbb::parallel_for(0, bands, [&](int band) { work(edge(band), edge(band + 1)); }, tbb::static_partitioner());
#endif
}

void for_each_item(std::size_t count, int threads, const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  for_each_band(static_cast<int>(std::min<std::size_t>(count, threads)), threads,
                [&](int /*begin*/, int /*end*/) {
                  for (std::size_t item = next++; item < count; item = next++) work(item);
                });
}

void for_each_band(const Rows& rows, int threads, const std::function<void(int, int)>& work) {
  if (ScheduleRecording* recording = ScheduleRecording::current())
    recording->add(Bands{rows, std::max(std::min(rows.count, threads), 1)});
  for_each_band(rows.count, threads, work);
}

}  // namespace ks::cpu

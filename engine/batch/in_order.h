#pragma once

#include <cstddef>
#include <functional>

namespace ks::engine {

// Makes item 0 to count - 1 on several threads, and uses them in that order on the calling thread. An item is
// made only once the one `slots` before it has been used, so a ring of that many slots can hold them. The
// first exception on any thread ends the work, and `run` rethrows it.
struct InOrder {
  using Take = std::function<void(std::size_t item)>;

  std::size_t count = 0;
  int threads = 1;
  std::size_t slots = 1;
  // Called once on each thread. The returned function makes that thread's items, and is destroyed on that
  // thread.
  std::function<Take()> new_maker;
  Take use;

  void run() const;
};

}  // namespace ks::engine

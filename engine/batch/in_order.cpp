#include "engine/batch/in_order.h"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace ks::engine {
namespace {

class Turns {
 public:
  explicit Turns(const InOrder& work) : work_(work), ready_(work.slots) {}

  void make_items() {
    const InOrder::Take make = work_.new_maker();
    std::unique_lock lock(mutex_);
    while (true) {
      room_.wait(lock, [&] { return failure_ || next_ == work_.count || next_ < used_ + work_.slots; });
      if (failure_ || next_ == work_.count) return;
      const std::size_t item = next_++;
      lock.unlock();
      make(item);
      lock.lock();
      ready_[item % work_.slots] = true;
      if (item == used_) made_.notify_one();
    }
  }

  void use_items() {
    std::unique_lock lock(mutex_);
    for (std::size_t item = 0; item < work_.count; ++item) {
      made_.wait(lock, [&] { return failure_ || ready_[item % work_.slots]; });
      if (failure_) return;
      lock.unlock();
      work_.use(item);
      lock.lock();
      ready_[item % work_.slots] = false;
      ++used_;
      room_.notify_all();
    }
  }

  template <class Work>
  void noting_failure(const Work& work) {
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
      room_.notify_all();
      made_.notify_all();
    }
  }

  // Rethrows the first exception. Call it only after all threads have ended.
  void throw_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  const InOrder& work_;
  std::mutex mutex_;
  std::condition_variable room_;
  std::condition_variable made_;
  std::vector<bool> ready_;
  std::size_t next_ = 0;
  std::size_t used_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void InOrder::run() const {
  Turns turns(*this);
  std::vector<std::jthread> makers;
  turns.noting_failure([&] {
    for (int i = 0; i < threads; ++i)
      makers.emplace_back([&] { turns.noting_failure([&] { turns.make_items(); }); });
    turns.use_items();
  });
  makers.clear();
  turns.throw_failure();
}

}  // namespace ks::engine

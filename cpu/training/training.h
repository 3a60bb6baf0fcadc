#pragma once

#include <functional>
#include <stop_token>

#include "core/base/error.h"

namespace ks::cpu {

// What training may use, and how it reports.
struct Training {
  int threads = 1;
  std::stop_token stop{};
  std::function<void(double)> on_progress{};  // gets the share that is done, from any thread; optional

  // Throws Cancelled if the work is to stop.
  void report(double done) const {
    throw_if_stopped(stop);
    if (on_progress) on_progress(done);
  }
  // For a step that takes the work from one share to another.
  Training part(double from, double to) const {
    return {threads, stop, [*this, from, to](double done) { report(from + done * (to - from)); }};
  }
};

}  // namespace ks::cpu

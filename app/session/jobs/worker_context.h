#pragma once

#include "engine/run/runner.h"

namespace ks::app {

// What a job's thread works with. Each file gets a new context, which frees the memory of the previous file.
struct WorkerContext {
  WorkerContext(std::shared_ptr<FrameSource> own_source, int threads)
      : source(std::move(own_source)), runner(threads) {}

  std::shared_ptr<FrameSource> source;
  engine::Runner runner;
};

}  // namespace ks::app

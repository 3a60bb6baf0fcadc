#include "workbench/run/kernel.h"

#include "platform/locks.h"

namespace ks::workbench {

UserKernel::UserKernel(KernelFile file) : file_(std::make_shared<const KernelFile>(std::move(file))) {
  try {
    directives_ = parse_directives(file_->text);
  } catch (const SourceError& error) {
    for (Cache& cache : caches_) cache.error = error;
  }
}

// Only a fault of the source is remembered, since a compiler that was killed may work the next time.
const Build& UserKernel::build(BuildKind kind, const std::stop_token& stop) const {
  Cache& cache = caches_.at(static_cast<int>(kind));
  const std::unique_lock lock = platform::lock_unless_stopped(cache.mutex, stop);
  if (!lock) throw Cancelled();
  if (cache.error) throw SourceError(*cache.error);
  try {
    return cache.build ? *cache.build : cache.build.emplace(compile(*file_, directives_, kind, stop));
  } catch (const SourceError& error) {
    cache.error = error;
    throw;
  }
}

std::shared_ptr<const Program> UserKernel::program(BuildKind kind, const std::string& kernel,
                                                   const std::stop_token& stop) const {
  const Module& module = build(kind, stop).module;
  Cache& cache = caches_.at(static_cast<int>(kind));
  const std::scoped_lock lock(cache.mutex);
  std::shared_ptr<const Program>& program = cache.programs[kernel];
  if (!program) program = std::make_shared<const Program>(make_program(module, kernel));
  return program;
}

}  // namespace ks::workbench

#pragma once

#include <array>
#include <mutex>

#include "core/op/parameters.h"
#include "workbench/run/compiler.h"

namespace ks::workbench {

// A user's file, compiled when that is first needed. It never changes, and any thread may use it. Its methods
// throw as `compile` does.
class UserKernel {
 public:
  explicit UserKernel(KernelFile file);

  const std::shared_ptr<const KernelFile>& file() const { return file_; }
  // Empty if the //@ lines have an error, which every method below then throws.
  const Directives& directives() const { return directives_; }

  const Build& build(BuildKind kind, const std::stop_token& stop) const;
  // The program of a kernel in that build, by its name in the PTX.
  std::shared_ptr<const Program> program(BuildKind kind, const std::string& kernel,
                                         const std::stop_token& stop) const;

 private:
  struct Cache {
    std::timed_mutex mutex;
    std::optional<Build> build;
    std::optional<SourceError> error;
    std::map<std::string, std::shared_ptr<const Program>> programs;
  };

  std::shared_ptr<const KernelFile> file_;
  Directives directives_;
  mutable std::array<Cache, 2> caches_;
};

}  // namespace ks::workbench

#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "core/base/error.h"
#include "core/op/registry.h"
#include "core/operations/built_in.h"

// Each .cpp in this folder is one target of scripts/fuzz, and defines `fuzz`. The files in seeds/NAME/ start
// it off.
namespace ks::test {

// It may throw Error, which is how bad input is refused. Any other exception is a finding.
void fuzz(std::string_view bytes);

// Files name operations, and reading them needs no variant.
inline Registry described_operations() {
  Registry all;
  for (Operation& operation : built_in_operations()) all.add(make_operation(std::move(operation)));
  return all;
}

inline void require(bool holds, const char* what) {
  if (holds) return;
  static_cast<void>(std::fprintf(stderr, "This does not hold: %s\n", what));
  std::abort();
}

}  // namespace ks::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  try {
    ks::test::fuzz({reinterpret_cast<const char*>(bytes), count});
  } catch (const ks::Error& error) {
    ks::test::require(*error.what() != '\0', "a refusal gives a reason");
  }
  return 0;
}

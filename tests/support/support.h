#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "core/image/buffer.h"
#include "engine/run/runner.h"
#include "engine/run/variants.h"
#include "tests/support/system.h"

namespace ks::test {

// Also fills the padding and the guards, so that a kernel which depends on them gives itself away.
Buffer random_picture(const Shape& shape, unsigned seed, int levels = 256);
Buffer flat_picture(const Shape& shape, std::uint8_t level);
testing::AssertionResult same_values(const Buffer& values, const Buffer& expected, double tolerance = 0);

inline const Registry& operations() {
  return engine::built_in_registry();
}

// Why the built-in variants of that name cannot run here; empty if they can.
std::string unavailable_reason(std::string_view variant_name);

// From "blur --size 5".
Parameters parameters_from(const std::string& command);
// The launches that the recipe would make on such a frame.
Schedule plan_of(const engine::Recipe& recipe, const Shape& frame);
// Empty if `work` throws nothing.
std::string error_of(const std::function<void()>& work);

// Where KERNELSCOPE_REQUIRE_GPU is set, a test that needs the GPU fails instead of being skipped.
bool gpu_is_required();
// Under KERNELSCOPE_TEST_DATA. It need not exist.
std::filesystem::path shared_file(const std::string& name);

// The value of an optional that the test needs.
template <class T>
T present(const std::optional<T>& optional) {
  if (!optional) throw std::logic_error("a value that the test needs is missing");
  return *optional;
}

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  std::ptrdiff_t file_count() const;

 private:
  std::filesystem::path path_;
};

}  // namespace ks::test

#define KS_SKIP_UNLESS_RUNNABLE(variant_name)                                                   \
  if (const std::string reason = ks::test::unavailable_reason(variant_name); !reason.empty()) { \
    ASSERT_FALSE(ks::test::gpu_is_required()) << reason;                                        \
    GTEST_SKIP() << (variant_name) << " cannot run: " << reason;                                \
  }

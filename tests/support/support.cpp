#include "tests/support/support.h"

#include <cstdlib>
#include <cstring>
#include <random>
#include <sstream>

#include "core/compare/difference.h"

namespace ks::test {
namespace {

std::span<std::byte> storage_of(const Buffer& picture) {
  return {picture.row(0) - Buffer::guard_bytes, Buffer::storage_for(picture.shape())};
}

}  // namespace

namespace fs = std::filesystem;

Buffer random_picture(const Shape& shape, unsigned seed, int levels) {
  Buffer picture(shape);
  std::mt19937 random(seed);
  for (std::byte& byte : storage_of(picture))
    byte = static_cast<std::byte>(random() % levels * 255 / (levels - 1));
  return picture;
}

Buffer flat_picture(const Shape& shape, std::uint8_t level) {
  // Only the padding and the guards keep this noise, so a short run of it is repeated.
  static const Buffer noise = random_picture({4093, 1}, 1);
  const std::size_t period = noise.shape().row_bytes();
  Buffer picture(shape);
  const std::span<std::byte> storage = storage_of(picture);
  for (std::size_t at = 0; at < storage.size(); at += period)
    std::memcpy(&storage[at], noise.row(0), std::min(period, storage.size() - at));
  for (int y = 0; y < shape.height; ++y) std::memset(picture.row(y), level, shape.row_bytes());
  return picture;
}

testing::AssertionResult same_values(const Buffer& values, const Buffer& expected, double tolerance) {
  if (values.shape() != expected.shape()) return testing::AssertionFailure() << "the shapes differ";
  Difference difference(tolerance);
  difference.add(values, expected);
  if (difference.differing() == 0) return testing::AssertionSuccess();
  return testing::AssertionFailure() << difference.differing() << " values differ, by up to "
                                     << difference.largest();
}

std::string unavailable_reason(std::string_view variant_name) {
  return engine::find_variant(*operations().find("blur"), variant_name)->unavailable_reason();
}

Parameters parameters_from(const std::string& command) {
  std::istringstream words(command);
  std::string name;
  words >> name;
  Parameters parameters(operations().find(name));
  for (std::string value; words >> name >> value;) parameters.parse(name.substr(2), value);
  return parameters;
}

Schedule plan_of(const engine::Recipe& recipe, const Shape& frame) {
  return planned_schedule(*recipe.variant, recipe.parameters, recipe.prepared_shape(frame),
                          recipe.cuda_block);
}

std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

// NOLINTBEGIN(concurrency-mt-unsafe): nothing sets the environment
bool gpu_is_required() {
  return std::getenv("KERNELSCOPE_REQUIRE_GPU") != nullptr;
}

fs::path shared_file(const std::string& name) {
  const char* folder = std::getenv("KERNELSCOPE_TEST_DATA");
  return fs::path(folder != nullptr ? folder : "../shared/data") / name;
}
// NOLINTEND(concurrency-mt-unsafe)

TemporaryFolder::TemporaryFolder()
    : path_(fs::temp_directory_path() / ("kernelscope-test-" + std::to_string(std::random_device()()))) {
  fs::create_directory(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::ptrdiff_t TemporaryFolder::file_count() const {
  return std::distance(fs::directory_iterator(path_), {});
}

}  // namespace ks::test

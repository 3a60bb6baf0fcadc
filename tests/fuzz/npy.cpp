#include "io/formats/npy_reader.h"
#include "tests/fuzz/fuzz.h"

void ks::test::fuzz(std::string_view bytes) {
  const Shape shape = io::parse_npy(bytes).shape();
  require(shape.bytes() > 0 && shape.bytes() <= 4 * bytes.size(),
          "an array is no larger than its file can hold");
}

#include "io/pictures/pnm.h"

#include "tests/fuzz/fuzz.h"

void ks::test::fuzz(std::string_view bytes) {
  const Shape shape = io::parse_pnm(bytes).shape();
  require(shape.channels == 1 || shape.channels == 3, "a picture is grey or RGB");
  require(shape.bytes() > 0 && shape.bytes() <= 8 * bytes.size(),
          "a picture is no larger than its file can hold");
}

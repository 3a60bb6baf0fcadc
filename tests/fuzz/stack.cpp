#include "io/tiff/stack.h"

#include "tests/fuzz/fuzz.h"

void ks::test::fuzz(std::string_view bytes) {
  for (const io::Stack& stack : io::stacks_in(bytes, 2, 4)) {
    const int channels = static_cast<int>(stack.channel_names.size());
    require(stack.plane(stack.times - 1, stack.slices - 1, channels - 1) + 1 == stack.pages.size(),
            "each plane has a page");
    require(stack.seconds.empty() || stack.seconds.size() == stack.pages.size(),
            "all planes have times, or none");
  }
}

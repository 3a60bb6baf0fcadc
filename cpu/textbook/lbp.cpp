#include "core/operations/lbp.h"

#include "cpu/bands.h"
#include "cpu/kernels.h"

namespace ks::cpu {

void lbp_textbook(const Run& run) {
  const LbpRing ring = lbp_ring(run.parameters.as<LbpParameters>());
  const Pixels input = run.input.pixels();
  with_label_view(run.outputs[0], [&]<class Code>(View<Code> codes) {
    for_each_row({.pass = "compare the ring", .count = input.height, .halo = ring.margin}, run, [=](int y) {
      for (int x = 0; x < input.width; ++x) codes(x, y) = static_cast<Code>(lbp_at(ring, input, x, y));
    });
  });
}

}  // namespace ks::cpu

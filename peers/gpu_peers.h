#pragma once

#include "core/op/variant.h"

// Other libraries' kernels in the shape of our variants, so that the same code times both.
namespace ks::peers {

// NPP's blur of sizes 3 to 15, with NPP's own taps and a repeated edge, so its bytes differ from ours.
void npp_blur(const Run& run);
// NPP's filter: grey, whole weights and no offset only, with a repeated edge. It keeps the weights of its
// first run, so other weights need a new variant.
void npp_convolve(const Run& run);
// The same filter without a border, which leaves the pixels near the edge unwritten.
void npp_convolve_inside(const Run& run);

// Grey only: CUB's histogram, and then a pass through the table.
void cub_equalize(const Run& run);

}  // namespace ks::peers

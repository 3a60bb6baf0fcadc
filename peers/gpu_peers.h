#pragma once

#include "core/op/variant.h"

// Other libraries' kernels in the shape of our variants, so that the same code times both.
namespace ks::peers {

// Sizes 3 to 15, with NPP's own taps and a repeated edge, so its bytes differ from ours.
void npp_blur(const Run& run);
// Grey, whole weights and no offset only, with a repeated edge. A variant of it keeps its first weights.
void npp_convolve(const Run& run);

// Grey only: CUB's histogram, and then a pass through the table.
void cub_equalize(const Run& run);

}  // namespace ks::peers

#pragma once

#include "core/results/result.h"

namespace ks {

// The picture of a result on the host, as the window shows it at 1:1, in grey or RGB.
// `input` is the size of the picture that the result was computed from.
Buffer paint(const Result& result, Size input);

}  // namespace ks

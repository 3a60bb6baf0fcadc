#include "core/operations/built_in.h"

#include "core/operations/blur.h"
#include "core/operations/convolve.h"
#include "core/operations/detect.h"
#include "core/operations/equalize.h"
#include "core/operations/hog.h"
#include "core/operations/lbp.h"
#include "core/operations/noise.h"
#include "core/operations/pattern.h"
#include "core/operations/sobel.h"
#include "core/operations/texture.h"
#include "core/operations/track.h"

namespace ks {

std::vector<Operation> built_in_operations() {
  return {blur_operation(),    equalize_operation(), lbp_operation(),      hog_operation(),
          track_operation(),   sobel_operation(),    convolve_operation(), noise_operation(),
          pattern_operation(), detect_operation(),   texture_operation()};
}

}  // namespace ks

#include "core/operations/clahe.h"
#include "core/operations/track.h"
#include "gpu/gpu.h"
#include "gpu/kernels.h"
#include "gpu/notes.h"
#include "gpu/plans.h"

// A build without CUDA still lists the variants, to say why they cannot run.
#ifdef KS_HAS_CUDA
#define KS_IF_BUILT(function) function
#else
#define KS_IF_BUILT(function) nullptr
#endif

namespace ks::embedded {
std::string_view gpu_source(std::string_view path);
}

namespace ks::gpu {

const VariantTable& variant_table() {
  static const std::vector<VariantRow> rows{
      {"blur", "cuda-global", KS_IF_BUILT(blur_global), nullptr, nullptr, plan_blur_global},
      {"blur", "cuda-shared", KS_IF_BUILT(blur_shared), nullptr, nullptr, plan_blur_shared},
      {"blur", "cuda-tuned", KS_IF_BUILT(blur_tuned)},
      {"equalize", "cuda-global", KS_IF_BUILT(equalize_global), nullptr, is_global, plan_equalize_global},
      {"equalize", "cuda-shared", KS_IF_BUILT(equalize_shared), nullptr, is_global, plan_equalize_shared},
      {"equalize", "cuda-tuned", KS_IF_BUILT((by_mode<equalize_tuned, clahe_tuned>))},
      {"lbp", "cuda-global", KS_IF_BUILT(lbp_global), nullptr, nullptr, plan_lbp_global},
      {"lbp", "cuda-shared", KS_IF_BUILT(lbp_shared), nullptr, nullptr, plan_lbp_shared},
      {"lbp", "cuda-tuned", KS_IF_BUILT(lbp_tuned)},
      {"hog", "cuda-global", KS_IF_BUILT(hog_global), nullptr, nullptr, plan_hog_global},
      {"hog", "cuda-shared", KS_IF_BUILT(hog_shared), nullptr, nullptr, plan_hog_shared},
      {"hog", "cuda-tuned", KS_IF_BUILT(hog_tuned)},
      {"track", "cuda-global", nullptr, KS_IF_BUILT(track_global), is_classic},
      {"track", "cuda-tuned", nullptr, KS_IF_BUILT((by_method<robust_track_tuned, track_tuned>))},
      {"sobel", "cuda-global", KS_IF_BUILT(sobel_global), nullptr, nullptr, plan_each_pixel<1>},
      {"sobel", "cuda-shared", KS_IF_BUILT(sobel_shared), nullptr, nullptr, plan_sobel_shared},
      {"sobel", "cuda-tuned", KS_IF_BUILT(sobel_tuned)},
      {"convolve", "cuda-global", KS_IF_BUILT(convolve_global), nullptr, nullptr, plan_convolve_global},
      {"convolve", "cuda-shared", KS_IF_BUILT(convolve_shared), nullptr, nullptr, plan_convolve_shared},
      {"convolve", "cuda-tuned", KS_IF_BUILT(convolve_tuned)},
      {"noise", "cuda-global", KS_IF_BUILT(noise_global), nullptr, nullptr, plan_each_pixel<0>},
      {"pattern", "cuda-global", KS_IF_BUILT(pattern_global), nullptr, nullptr, plan_each_pixel<0>},
      {"detect", "cuda-tuned", KS_IF_BUILT(detect_tuned)},
      {"texture", "cuda-tuned", KS_IF_BUILT(texture_tuned)},
  };
  static const Backend cuda{Memory::device, true, [] { return status().unavailable_reason; }};
  static const VariantTable table{cuda, rows, all_notes(), embedded::gpu_source};
  return table;
}

}  // namespace ks::gpu

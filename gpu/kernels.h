#pragma once

#include "core/op/variant.h"

namespace ks::gpu {

void blur_global(const Run& run);
void blur_shared(const Run& run);
void blur_tuned(const Run& run);

void equalize_global(const Run& run);
void equalize_shared(const Run& run);
void equalize_tuned(const Run& run);
void clahe_tuned(const Run& run);

void lbp_global(const Run& run);
void lbp_shared(const Run& run);
void lbp_tuned(const Run& run);

void hog_global(const Run& run);
void hog_shared(const Run& run);
void hog_tuned(const Run& run);

void sobel_global(const Run& run);
void sobel_shared(const Run& run);
void sobel_tuned(const Run& run);

void convolve_global(const Run& run);
void convolve_shared(const Run& run);
void convolve_tuned(const Run& run);
void noise_global(const Run& run);
void pattern_global(const Run& run);
void detect_tuned(const Run& run);
void texture_tuned(const Run& run);

std::unique_ptr<Tracker> track_global(const Parameters& parameters, int threads);
std::unique_ptr<Tracker> track_tuned(const Parameters& parameters, int threads);
std::unique_ptr<Tracker> robust_track_tuned(const Parameters& parameters, int threads);

}  // namespace ks::gpu

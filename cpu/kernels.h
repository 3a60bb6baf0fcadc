#pragma once

#include "core/op/variant.h"

namespace ks::cpu {

// The textbook code serves cpu-serial with one thread, and cpu-threads with many.
void blur_textbook(const Run& run);
void equalize_textbook(const Run& run);
void clahe_textbook(const Run& run);
void lbp_textbook(const Run& run);
void hog_textbook(const Run& run);
void sobel_textbook(const Run& run);
void convolve_textbook(const Run& run);
void noise_textbook(const Run& run);
void pattern_textbook(const Run& run);
void detect_textbook(const Run& run);
void texture_textbook(const Run& run);
std::unique_ptr<Tracker> track_textbook(const Parameters& parameters, int threads);
std::unique_ptr<Tracker> robust_track_textbook(const Parameters& parameters, int threads);

void blur_simd(const Run& run);
void equalize_simd(const Run& run);
void clahe_simd(const Run& run);
void lbp_simd(const Run& run);
void hog_simd(const Run& run);
void sobel_simd(const Run& run);
void convolve_simd(const Run& run);
void detect_simd(const Run& run);
void texture_simd(const Run& run);
std::unique_ptr<Tracker> track_simd(const Parameters& parameters, int threads);
std::unique_ptr<Tracker> robust_track_simd(const Parameters& parameters, int threads);

// Converts a row of RGB to grey. Both rows must be laid out as a Buffer's are.
void grey_row(const std::uint8_t* rgb, std::uint8_t* grey, int width);

}  // namespace ks::cpu

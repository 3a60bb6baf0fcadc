#include "core/operations/clahe.h"
#include "core/operations/track.h"
#include "cpu/cpu.h"
#include "cpu/kernels.h"
#include "cpu/notes.h"

namespace ks::embedded {
std::string_view cpu_source(std::string_view path);
}

namespace ks::cpu {
namespace {

template <Kernel kernel>
void on_one_thread(const Run& run) {
  Run serial = run;
  serial.threads = 1;
  kernel(serial);
}

template <TrackerFactory make>
std::unique_ptr<Tracker> with_one_thread(const Parameters& parameters, int /*threads*/) {
  return make(parameters, 1);
}

}  // namespace

const VariantTable& variant_table() {
  static const std::vector<VariantRow> rows{
      {"blur", "cpu-serial", on_one_thread<blur_textbook>},
      {"blur", "cpu-threads", blur_textbook},
      {"blur", "cpu-simd", blur_simd},
      {"equalize", "cpu-serial", on_one_thread<by_mode<equalize_textbook, clahe_textbook>>},
      {"equalize", "cpu-threads", equalize_textbook, nullptr, is_global},
      {"equalize", "cpu-simd", by_mode<equalize_simd, clahe_simd>},
      {"lbp", "cpu-serial", on_one_thread<lbp_textbook>},
      {"lbp", "cpu-threads", lbp_textbook},
      {"lbp", "cpu-simd", lbp_simd},
      {"hog", "cpu-serial", on_one_thread<hog_textbook>},
      {"hog", "cpu-threads", hog_textbook},
      {"hog", "cpu-simd", hog_simd},
      {"track", "cpu-serial", nullptr, with_one_thread<by_method<robust_track_textbook, track_textbook>>},
      {"track", "cpu-threads", nullptr, track_textbook, is_classic},
      {"track", "cpu-simd", nullptr, by_method<robust_track_simd, track_simd>},
      {"sobel", "cpu-serial", on_one_thread<sobel_textbook>},
      {"sobel", "cpu-threads", sobel_textbook},
      {"sobel", "cpu-simd", sobel_simd},
      {"convolve", "cpu-serial", on_one_thread<convolve_textbook>},
      {"convolve", "cpu-threads", convolve_textbook},
      {"convolve", "cpu-simd", convolve_simd},
      {"noise", "cpu-serial", on_one_thread<noise_textbook>},
      {"noise", "cpu-threads", noise_textbook},
      {"pattern", "cpu-serial", on_one_thread<pattern_textbook>},
      {"pattern", "cpu-threads", pattern_textbook},
      {"detect", "cpu-serial", on_one_thread<detect_textbook>},
      {"detect", "cpu-simd", detect_simd},
      {"texture", "cpu-serial", on_one_thread<texture_textbook>},
      {"texture", "cpu-simd", texture_simd},
  };
  static const VariantTable table{Backend{}, rows, all_notes(), embedded::cpu_source};
  return table;
}

}  // namespace ks::cpu

#include <random>

#include "core/operations/convolve_narrow.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

NarrowConvolution narrow_of(const std::string& flags) {
  return narrowed(parameters_from("convolve " + flags).as<ConvolveParameters>());
}

TEST(Convolution, EveryPresetTakesTheQuickestPath) {
  for (const Preset& preset : operations().find("convolve")->field("weights").presets) {
    const NarrowConvolution narrow = narrow_of("--offset 128 --weights " + preset.name);
    EXPECT_TRUE(narrow.fits_32_bits && narrow.float_rounding && narrow.digits(8) == 1) << preset.name;
  }
  EXPECT_EQ(narrow_of("--weights 0.111,0.222,0.111").kernel.at(0, 0), 2);
}

TEST(Convolution, RoundingInFloatsIsOfferedOnlyWhereEverySumGivesTheSameLevel) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the same cases on every run
  int offered = 0;
  constexpr int trials = 300;
  for (int trial = 0; trial < trials; ++trial) {
    const int most = trial % 2 == 0 ? 20 : 2000;
    const int positive = 1 + static_cast<int>(random() % most);
    const int negative = -static_cast<int>(random() % most);
    const double divisor = (trial % 5 == 0 ? -1 : 1) *
                           (1 + static_cast<double>(random() % 100'000) / (trial % 3 == 0 ? 997 : 50));
    const NarrowConvolution narrow =
        narrowed({{{3, 1}, {1.0 * positive, 1, 1.0 * negative}}, divisor, trial % 7 * 21.25});
    if (!narrow.float_rounding) continue;
    ++offered;
    for (int sum = 255 * negative; sum <= 255 * (positive + 1); ++sum) {
      if (static_cast<int>(std::clamp(narrow.float_rounding->unclamped(sum), 0.0F, 255.0F)) !=
          narrow.kernel.rounding(sum))
        FAIL() << "sum " << sum << " over " << divisor;
    }
  }
  EXPECT_GT(offered, trials / 3);
  EXPECT_LT(offered, trials);
}

TEST(Matrix, ResizingKeepsTheCentre) {
  EXPECT_EQ(format_matrix(parse_matrix("1,2,3;4,5,6;7,8,9").resized({5, 1})), "0,4,5,6,0");
}

}  // namespace
}  // namespace ks::test

#include "cpu/notes.h"

namespace ks::cpu {

std::vector<NotesRow> all_notes() {
  using Paths = std::vector<std::string_view>;
  const Paths blur{"cpu/textbook/blur.cpp", "core/operations/blur.h"};
  const Paths equalize{"cpu/textbook/equalize.cpp", "core/operations/equalize.h"};
  const Paths lbp{"cpu/textbook/lbp.cpp", "core/operations/lbp.h"};
  const Paths hog{"cpu/textbook/hog.cpp", "core/operations/hog_votes.h", "core/operations/hog_blocks.h"};
  const Paths classic{"cpu/textbook/track.cpp", "cpu/classic_tracker.cpp",
                      "core/operations/classic_tracking.h"};
  const Paths noise{"cpu/textbook/noise.cpp", "core/operations/noise.h"};
  const Paths pattern{"cpu/textbook/pattern.cpp", "core/operations/pattern.h"};
  return {
      {"blur", "", "cpu-serial",
       "One thread blurs every row across into 16-bit sums, and then blurs those down. Two passes of N taps "
       "do the work of N × N, and every other variant must give these bytes.",
       blur},
      {"blur", "", "cpu-threads",
       "The same two loops, with a band of rows for each thread. All threads finish the first pass before "
       "any starts the second, which reads rows of the neighbouring bands.",
       blur},
      {"blur",
       "",
       "cpu-simd",
       "Each instruction works on a whole vector of pixels, and each thread on a band of rows. Both passes "
       "go through one row of sums, which stays in the nearest cache.",
       {"cpu/simd/blur.cpp"}},
      {"equalize",
       "clahe",
       "cpu-serial",
       "One thread counts each tile, clips its histogram and makes its table. It then looks every pixel up "
       "in the four nearest tables, and blends the answers by distance.",
       {"cpu/textbook/clahe.cpp", "core/operations/clahe.h"}},
      {"equalize",
       "clahe",
       "cpu-simd",
       "Threads count and blend bands of rows. The four tables around a pixel are packed into one table of "
       "words, so that a single gather fetches all that a vector of pixels needs.",
       {"cpu/simd/clahe.cpp", "core/operations/clahe.h", "cpu/simd/level_counter.h"}},
      {"equalize", "global", "cpu-serial",
       "One thread counts the grey levels, and turns their running sum into a table. A second pass looks "
       "every pixel up in it.",
       equalize},
      {"equalize", "global", "cpu-threads",
       "Each thread counts its band of rows in a histogram of its own, and adds that to the total under a "
       "lock. One thread makes the table, and all apply it.",
       equalize},
      {"equalize",
       "global",
       "cpu-simd",
       "Each thread counts in eight histograms in turn, so that equal neighbours do not wait for one "
       "counter. Byte shuffles then look up a whole vector of pixels at once.",
       {"cpu/simd/equalize.cpp", "cpu/simd/level_counter.h"}},
      {"lbp", "", "cpu-serial",
       "One thread visits each pixel, reads every sample of its ring between four pixels, and compares it "
       "with the centre. The arithmetic is in whole numbers, so ties are exact.",
       lbp},
      {"lbp", "", "cpu-threads",
       "The same loop, with a band of rows for each thread. A band reads a few rows of its neighbours but "
       "writes only its own, so nothing needs a lock.",
       lbp},
      {"lbp",
       "",
       "cpu-simd",
       "Each thread widens the rows of its band to 16 bits once. One multiply-add then interpolates a sample "
       "along the row for a whole vector of pixels.",
       {"cpu/simd/lbp.cpp"}},
      {"hog", "", "cpu-serial",
       "One thread adds each pixel's gradient to the histogram of its cell. A second pass gathers each block "
       "of cells and normalises it.",
       hog},
      {"hog", "", "cpu-threads",
       "The same two loops, with a band of whole cells for each thread. No two threads share a histogram, so "
       "the votes need no atomics.",
       hog},
      {"hog",
       "",
       "cpu-simd",
       "Vectors work out the magnitudes and bins of a row of pixels, by comparisons in place of angles. The "
       "votes then go to the cells in turn, so that no addition waits for the last.",
       {"cpu/simd/hog.cpp"}},
      {"track", "classic", "cpu-serial",
       "One thread takes the points in turn. For each it correlates the template with the window at every "
       "candidate position, and moves to the best.",
       classic},
      {"track", "classic", "cpu-threads",
       "The same loops, with a share of the points for each thread. Points do not depend on each other, so "
       "the threads meet only at the end of a frame.",
       classic},
      {"track",
       "classic",
       "cpu-simd",
       "Threads share the points, and multiply-adds correlate a vector of 16-bit pixels at a time. Two "
       "neighbouring candidates share each load of the template.",
       {"cpu/simd/track.cpp", "cpu/classic_tracker.cpp"}},
      {"track",
       "robust",
       "cpu-serial",
       "One thread takes all points through three stages: the step since the last frame, the drift from the "
       "key frame, and the verdict. Each stage reads what the neighbours measured in the one before.",
       {"core/operations/robust/stages.h", "cpu/robust_tracker.cpp", "cpu/textbook/robust_track.cpp"}},
      {"track",
       "robust",
       "cpu-simd",
       "Threads share the points, and meet after each of the three stages. Each lane of a vector takes one "
       "column of a patch, in the serial order, so that the sums round alike.",
       {"cpu/simd/robust_track.cpp", "core/operations/robust/stages.h", "cpu/robust_tracker.cpp"}},
      {"convolve",
       "",
       "cpu-simd",
       "Each row is interleaved with the next, so that one multiply-add takes two weights for a whole vector "
       "of pixels. Weights of zero cost nothing, and rounding uses floats wherever those give the same "
       "bytes.",
       {"cpu/simd/convolve.cpp", "core/operations/convolve_narrow.h"}},
      {"noise", "", "cpu-serial",
       "One thread visits each value. Its random number is a hash of the seed and the place, so the order of "
       "the visits does not matter.",
       noise},
      {"noise", "", "cpu-threads",
       "The same loop, with a band of rows for each thread. The threads share no generator, so any number of "
       "them gives the same noise.",
       noise},
      {"pattern", "", "cpu-serial",
       "One thread works out each pixel from its coordinates. Sines are rounded to whole numbers first, so "
       "that every processor draws the same bytes.",
       pattern},
      {"pattern", "", "cpu-threads",
       "The same loop, with a band of rows for each thread. Nothing is read, so the bands have no halo.",
       pattern},
      {"sobel",
       "",
       "cpu-simd",
       "Both parts of the gradient share the differences along the two diagonals. One multiply-add squares "
       "and sums them for a whole vector of pixels.",
       {"cpu/simd/sobel.cpp"}},
      {"detect",
       "",
       "cpu-serial",
       "One thread scales the picture to each level, describes its blocks, and multiplies every window by "
       "the weights. The best windows then suppress those that they overlap.",
       {"cpu/textbook/detect.cpp", "core/learning/window_features.cpp", "core/learning/window_features.h",
        "core/learning/pyramid.h", "core/learning/suppression.cpp"}},
      {"detect",
       "",
       "cpu-simd",
       "Each feature has a plane of its own, so one instruction applies a pair of weights to a whole vector "
       "of windows. Each thread takes the largest level that is left.",
       {"cpu/simd/detect.cpp"}},
      {"texture",
       "",
       "cpu-serial",
       "One thread slides the window along each row, and counts the codes of one column in and of another "
       "out. Each class weighs the roots of the counts, and the highest sum wins.",
       {"cpu/textbook/texture.cpp", "core/learning/texture_features.h"}},
      {"texture",
       "",
       "cpu-simd",
       "Each column keeps a histogram as the window moves down, so the window's size costs nothing. The "
       "histograms are added, and their roots weighed, a vector of bins at a time.",
       {"cpu/simd/texture.cpp"}},
  };
}

}  // namespace ks::cpu

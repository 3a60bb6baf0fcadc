#include "gpu/notes.h"

namespace ks::gpu {

std::vector<NotesRow> all_notes() {
  const std::vector<std::string_view> equalize{"gpu/textbook/equalize.cu", "core/operations/equalize.h"};
  const std::vector<std::string_view> hog{"gpu/textbook/hog.cu", "core/operations/hog_votes.h",
                                          "core/operations/hog_blocks.h"};
  return {
      {"blur",
       "",
       "cuda-global",
       "One thread for each pixel, in one kernel across and another down. Every tap is a read of global "
       "memory, and the sums between the passes go there too.",
       {"gpu/textbook/blur.cu", "core/operations/blur.h"}},
      {"blur",
       "",
       "cuda-shared",
       "Each block copies its tile and a halo into shared memory once, and makes both passes there. The "
       "price is the halo, which the neighbouring blocks load as well.",
       {"gpu/textbook/blur.cu", "core/operations/blur.h"}},
      {"blur",
       "",
       "cuda-tuned",
       "Dot-product instructions take four taps at once across and two down, on a tile in shared memory. The "
       "default 3 × 3 blur has a kernel of its own, which moves 16 bytes at a time through registers.",
       {"gpu/tuned/blur.cu", "gpu/tuned/blur_3x3.cu", "gpu/tuned/byte_tile.cuh", "gpu/tuned/strip.cuh",
        "gpu/runtime/chunks.cuh"}},
      {"equalize", "global", "cuda-global",
       "One thread for each pixel adds to one of 256 counters in global memory, and two more kernels make "
       "and apply the table. Atomic additions to one counter queue up, so a flat picture is the worst case.",
       equalize},
      {"equalize", "global", "cuda-shared",
       "Each block counts many rows in a histogram of its own in shared memory. It adds that to the global "
       "one once, so few atomic additions leave the multiprocessor.",
       equalize},
      {"equalize",
       "global",
       "cuda-tuned",
       "Threads load 16 pixels at a time, and there are only two launches. One counts, and in the other each "
       "block works out the table for itself and applies it.",
       {"gpu/tuned/equalize.cu", "gpu/runtime/chunks.cuh"}},
      {"equalize",
       "clahe",
       "cuda-tuned",
       "Slices of tiles are counted in shared memory, and one block for each tile clips its histogram and "
       "sums it with warp shuffles. The four tables around a pixel are packed, so that it needs one look-up.",
       {"gpu/tuned/clahe.cu", "gpu/tuned/clahe_blend.cu", "core/operations/clahe.h",
        "gpu/runtime/chunks.cuh"}},
      {"lbp",
       "",
       "cuda-global",
       "One thread for each pixel reads four pixels of global memory for every sample. Neighbouring threads "
       "read nearly the same ones, and only the caches make that cheap.",
       {"gpu/textbook/lbp.cu", "core/operations/lbp.h"}},
      {"lbp",
       "",
       "cuda-shared",
       "Each block copies its tile and a halo as wide as the ring into shared memory. After one barrier, all "
       "samples are read from there.",
       {"gpu/textbook/lbp.cu", "core/operations/lbp.h"}},
      {"lbp",
       "",
       "cuda-tuned",
       "The tile holds each 2 × 2 pixels in one word, and one dot product serves the samples above and "
       "below it. The default ring has a kernel of its own, which takes two pixels at once in half "
       "precision, exactly.",
       {"gpu/tuned/lbp.cu", "gpu/tuned/lbp_3x3.cu", "gpu/runtime/chunks.cuh"}},
      {"hog", "", "cuda-global",
       "One thread for each pixel adds its vote to its cell's histogram in global memory. The atomic sums "
       "are whole numbers, so their order cannot change the result.",
       hog},
      {"hog", "", "cuda-shared",
       "Each block takes a few whole cells, and keeps their histograms in shared memory. A thread walks down "
       "one column of pixels, and only finished histograms go to global memory.",
       hog},
      {"hog",
       "",
       "cuda-tuned",
       "Each thread walks down four columns and votes into histograms of its own, with no atomics. A second "
       "kernel finds each block's scale, and writes the descriptor in the order of memory.",
       {"gpu/tuned/hog_cells.cu", "gpu/tuned/hog_blocks.cu", "gpu/tuned/hog_blocks_2x2x9.cu"}},
      {"track",
       "classic",
       "cuda-global",
       "One thread for each candidate of each point correlates the whole template, from global memory. A "
       "second kernel picks each point's best, and a third updates the templates when they are due.",
       {"gpu/textbook/track.cu", "core/operations/classic_tracking.h"}},
      {"track",
       "classic",
       "cuda-tuned",
       "One launch a frame, and one block a point, with the template and the region in shared memory. Eight "
       "lanes share each candidate, and dot-product instructions take four pixels at a time.",
       {"gpu/tuned/track.cu"}},
      {"track",
       "robust",
       "cuda-tuned",
       "One block for each point, whose threads share its patches in shared memory, and three more that "
       "check its step. Each of the three stages is a launch, because a point needs what its neighbours "
       "measured in the stage before.",
       {"gpu/tuned/robust_track.cu", "core/operations/robust/stages.h"}},
      {"sobel",
       "",
       "cuda-shared",
       "Each block copies its pixels and a halo of 1 px into shared memory. With only eight neighbours to "
       "read, that saves little more than it costs.",
       {"gpu/textbook/sobel.cu", "core/operations/sobel.h"}},
      {"sobel",
       "",
       "cuda-tuned",
       "Each thread takes 16 pixels of four rows through its registers. Both parts of the gradient come "
       "from sums of 2 × 2 pixels, and the hardware's quick square root is close enough to round rightly.",
       {"gpu/tuned/sobel.cu", "gpu/tuned/strip.cuh", "gpu/runtime/chunks.cuh"}},
      {"convolve",
       "",
       "cuda-shared",
       "Each block copies its pixels and a halo into shared memory once. Its threads then read all of their "
       "neighbours from there, which pays more the larger the kernel is.",
       {"gpu/textbook/convolve.cu", "core/operations/convolve.h"}},
      {"convolve",
       "",
       "cuda-tuned",
       "A dot-product instruction takes four weights at once, and each thread makes 32 values from a tile in "
       "shared memory. A 3 × 3 kernel has code of its own, which moves 16 bytes at a time through registers.",
       {"gpu/tuned/convolve.cu", "gpu/tuned/convolve_3x3.cu", "gpu/tuned/convolve.cuh",
        "gpu/tuned/byte_tile.cuh", "gpu/tuned/strip.cuh"}},
      {"noise",
       "",
       "cuda-global",
       "One thread for each pixel. Its random number is a hash of the seed and the place, so no thread keeps "
       "a generator and the noise equals the CPU's.",
       {"gpu/textbook/noise.cu", "core/operations/noise.h"}},
      {"pattern",
       "",
       "cuda-global",
       "One thread for each pixel works it out from its coordinates. It reads no picture, and its arithmetic "
       "is in whole numbers like the CPU's.",
       {"gpu/textbook/pattern.cu", "core/operations/pattern.h"}},
      {"detect",
       "",
       "cuda-tuned",
       "Each step is one launch for all levels, and a dot-product instruction applies four weights at once. "
       "The levels exist only as tiles in shared memory, and only the boxes leave the GPU.",
       {"gpu/tuned/learning/detect.cu", "gpu/tuned/learning/suppression.cu"}},
      {"texture",
       "",
       "cuda-tuned",
       "Each thread slides a window down a column, with its histogram in a bank of shared memory that no "
       "other thread of its warp uses. One load brings the codes of all three rings.",
       {"gpu/tuned/learning/texture.cu"}},
  };
}

}  // namespace ks::gpu

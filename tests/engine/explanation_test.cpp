// The inspector's numbers must add up, and end in the value that the kernels wrote.
#include "core/inspect/explanation.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "core/inspect/codes.h"
#include "core/inspect/gradients.h"
#include "engine/bench/workload.h"
#include "tests/support/support.h"

namespace ks::test {
namespace {

// The result of the fastest variant, which shares the least code with the explanations.
struct Inspected {
  Inspected(const std::string& command, const Buffer& picture)
      : parameters(parameters_from(command)), input(picture), survey(survey_of(parameters, input)) {
    engine::Runner runner(2);
    outputs =
        engine::compute_values(runner, {parameters, false, {input}}, engine::choose_variant(parameters, ""))
            .outputs;
  }

  template <class Kind>
  Kind at(Probe probe) const {
    return std::get<Kind>(present(explain(parameters, input, survey, probe)));
  }

  template <class Kind>
  void for_each_pixel(const std::function<void(const Kind&, int, int)>& test) const {
    for (int y = 0; y < input.shape().height && !testing::Test::HasFailure(); ++y) {
      for (int x = 0; x < input.shape().width; ++x) {
        SCOPED_TRACE(testing::Message() << parameters.flags() << " at " << x << ", " << y);
        test(at<Kind>({x, y, (x + y) % 3}), x, y);
      }
    }
  }

  Parameters parameters;
  Buffer input;
  Survey survey;
  std::vector<Buffer> outputs;
};

void expect_change(const Inspected& run, const LevelChange& change, int x, int y) {
  ASSERT_EQ(std::ssize(change.channels_after), run.input.shape().channels);
  for (int c = 0; c < run.input.shape().channels; ++c) {
    EXPECT_EQ(change.channels_before[c], run.input.pixels()(x, y, c));
    EXPECT_EQ(change.channels_after[c], run.outputs[0].pixels()(x, y, c));
  }
}

TEST(Explanation, TheBlursProductsAddUpToItsPixel) {
  for (const char* command : {"blur --size 1", "blur", "blur --sigma 1.3", "blur --size 63"}) {
    const Inspected run(command, random_picture({19, 13, 3}, 1));
    run.for_each_pixel<WeightedSum>([&](const WeightedSum& blur, int x, int y) {
      const int radius = blur.size() / 2;
      int sum = 0;
      for (int i = 0; i < blur.size() * blur.size(); ++i)
        sum += blur.product(i % blur.size(), i / blur.size());
      EXPECT_EQ(sum, blur.sum);
      EXPECT_EQ(blur.result, std::lround(sum / 65536.0));
      EXPECT_EQ(blur.result, run.outputs[0].pixels()(x, y, blur.probe.channel));
      EXPECT_EQ(blur.value(radius, radius), run.input.pixels()(x, y, blur.probe.channel));
      EXPECT_EQ(blur.mirrored, std::min({x, y, 18 - x, 12 - y}) < radius);
    });
  }
}

TEST(Explanation, ConvolveAndSobelLeadFromTheirProductsToTheirPixel) {
  for (const char* command :
       {"convolve", "convolve --weights 1,2,-3,0.5,0;0,0,1,1/7,9;2,0,0,0,4 --divisor 7 --offset -20.25",
        "sobel", "sobel --part across --gain 33", "sobel --part down"}) {
    const Inspected run(command, random_picture({19, 13, command[0] == 'c' ? 3 : 1}, 1));
    run.for_each_pixel<StencilSums>([&](const StencilSums& stencil, int x, int y) {
      const auto [width, height] = stencil.values.size;
      EXPECT_EQ(stencil.values.at(width / 2, height / 2), run.input.pixels()(x, y, stencil.probe.channel));
      EXPECT_EQ(stencil.mirrored, std::min(x, 18 - x) < width / 2 || std::min(y, 12 - y) < height / 2);
      EXPECT_EQ(stencil.steps.back().value, stencil.unrounded);
      EXPECT_EQ(stencil.result, std::clamp(std::floor(stencil.unrounded + 0.5 + 1e-9), 0.0, 255.0));
      EXPECT_EQ(stencil.result, run.outputs[0].pixels()(x, y, stencil.probe.channel));
    });
  }
}

TEST(Explanation, EqualizingFollowsTheKernelsHistogramAndTable) {
  for (const Buffer& picture :
       {random_picture({23, 17}, 2, 20), random_picture({23, 17, 3}, 3), flat_picture({5, 4}, 77)}) {
    const Inspected run("equalize", picture);
    const auto rows = run.outputs[1].view<const std::uint32_t>();
    run.for_each_pixel<LevelLookup>([&](const LevelLookup& lookup, int x, int y) {
      EXPECT_TRUE(
          std::equal(lookup.counts.begin(), lookup.counts.end(), rows.row(RemappedPixels::counts_row)));
      EXPECT_TRUE(std::equal(lookup.table.begin(), lookup.table.end(), rows.row(RemappedPixels::table_row)));
      EXPECT_EQ(lookup.all(), picture.shape().width * picture.shape().height);
      EXPECT_NEAR(lookup.unrounded, lookup.change.after, 0.5001);
      expect_change(run, lookup.change, x, y);
    });
  }
}

TEST(Explanation, ClaheBlendsFourTablesIntoItsPixel) {
  for (const char* flags : {"", " --tiles 3 --clip 30", " --tiles 1 --clip 0"}) {
    for (const int channels : {1, 3}) {
      const Inspected run(std::string("equalize --mode clahe") + flags,
                          random_picture({41, 24, channels}, 4, 30));
      run.for_each_pixel<TileBlend>([&](const TileBlend& blend, int x, int y) {
        double blended = 0;
        for (const TileBlend::Corner& corner : blend.corners) {
          blended += corner.weight * corner.table.at(blend.change.before);
          EXPECT_EQ(corner.cumulative.back(), blend.tile.width * blend.tile.height);
        }
        EXPECT_NEAR(blended, blend.unrounded, 1e-3);
        expect_change(run, blend.change, x, y);
      });
    }
  }
}

TEST(Explanation, TheRingsComparisonsGiveItsCode) {
  for (const char* command :
       {"lbp", "lbp --mapping raw --samples 32 --radius 3", "lbp --mapping ror --radius 0.5",
        "lbp --mapping uniform --samples 5", "lbp --mapping nri-uniform --radius 1.5"}) {
    const Inspected run(command, random_picture({21, 15}, 5, 4));
    run.for_each_pixel<RingComparison>([&](const RingComparison& ring, int x, int y) {
      std::uint32_t pattern = 0;
      for (std::size_t i = 0; i < ring.samples.size(); ++i) {
        EXPECT_EQ(ring.samples[i].bit, ring.samples[i].value >= ring.centre);
        pattern |= std::uint32_t{ring.samples[i].bit} << i;
      }
      EXPECT_EQ(pattern, ring.pattern);
      EXPECT_EQ(ring.samples.empty(), std::min({x, y, 20 - x, 14 - y}) < ring.margin);
      with_label_view(run.outputs[0], [&](auto codes) { EXPECT_EQ(ring.code, codes(x, y)); });
    });
  }
}

void expect_like_kernel(const Inspected& run, const CellVotes& votes) {
  const auto cells = run.outputs[1].view<const float>();
  const auto descriptor = run.outputs[0].view<const float>();
  ASSERT_EQ(votes.voters.empty(), !cells.contains(votes.column, votes.row));
  if (votes.voters.empty()) return;
  std::vector<double> sums(votes.field.bins);
  for (const CellVotes::Voter& voter : votes.voters) {
    EXPECT_NEAR(voter.magnitude(), std::hypot(voter.dx, voter.dy), 1e-3);
    sums.at(voter.bin) += voter.weight;
    if (voter.next_weight > 0) sums.at(voter.next_bin) += voter.next_weight;
  }
  for (int bin = 0; bin < votes.field.bins; ++bin) {
    EXPECT_NEAR(sums[bin] / static_cast<double>(votes.voters.size()), votes.histogram[bin], 1e-3);
    EXPECT_NEAR(votes.histogram[bin], cells(votes.column, votes.row, bin), 1e-3);
  }
  ASSERT_EQ(std::ssize(votes.block_after), descriptor.channels);
  for (int i = 0; i < descriptor.channels; ++i)
    EXPECT_NEAR(votes.block_after[i], descriptor(votes.block_column, votes.block_row, i), 1e-5);
  EXPECT_EQ(votes.own().level, run.input.pixels()(votes.probe.x, votes.probe.y));
}

TEST(Explanation, TheCellsVotesGiveItsHistogramAndItsBlock) {
  for (const char* command : {"hog", "hog --cell 5 --block 3 --binning linear --norm l2-hys",
                              "hog --cell 4 --block 1 --bins 8 --binning floor --norm l1-sqrt"}) {
    const Inspected run(command, random_picture({27, 18}, 6));
    run.for_each_pixel<CellVotes>([&](const CellVotes& votes, int, int) { expect_like_kernel(run, votes); });
  }
}

TEST(Explanation, ThereIsNoneOutsideThePictureOrForAnOperationWithout) {
  const Buffer picture = random_picture({8, 8}, 7);
  EXPECT_FALSE(explain(parameters_from("blur"), picture, {}, {8, 0}));
  EXPECT_FALSE(explain(parameters_from("blur"), picture, {}, {0, -1}));
  EXPECT_FALSE(explain(parameters_from("noise"), picture, {}, {0, 0}));
  EXPECT_NE(error_of([&] { explain(parameters_from("equalize"), picture, {}, {0, 0}); }), "");
}

TEST(CodeHistogram, CountsARegionWithoutTheMargin) {
  for (const char* command : {"lbp --mapping uniform", "lbp --mapping raw --samples 32 --radius 3"}) {
    const Inspected run(command, random_picture({90, 60}, 8));
    const auto map = run.parameters.result_kind().as<LabelMap>();
    const CodeHistogram whole = code_histogram(map, run.outputs[0]);
    EXPECT_EQ(whole.total, (90 - 2 * map.margin) * (60 - 2 * map.margin));
    EXPECT_EQ(whole.commonest.size(), std::min(whole.bars.size(), CodeHistogram::most_shown));
    std::map<std::uint32_t, std::uint32_t> counts;
    for (int y = map.margin; y < 60 - map.margin; ++y) {
      for (int x = map.margin; x < 90 - map.margin; ++x) ++counts[run.at<RingComparison>({x, y}).code];
    }
    for (const auto& [code, count] : counts) EXPECT_EQ(whole.count_of(code), count);
    const CodeHistogram::Bar only{run.at<RingComparison>({20, 10}).code, 1};
    EXPECT_EQ(code_histogram(map, run.outputs[0], {20, 10, 21, 11}).bars, std::vector{only});
    EXPECT_EQ(code_histogram(map, run.outputs[0], {-5, -5, 1, 200}).total, 0U);
  }
}

TEST(CodeHistogram, TheDistanceIsHalfTheChiSquareOfTheShares) {
  const CodeHistogram first{.bars = {{1, 2}, {4, 2}}, .total = 4};
  const CodeHistogram second{.bars = {{4, 10}, {7, 30}}, .total = 40};
  EXPECT_NEAR(present(chi_square_distance(first, second)), (0.5 + 0.25 * 0.25 / 0.75 + 0.75) / 2, 1e-12);
  EXPECT_EQ(chi_square_distance(first, first), 0);
  EXPECT_EQ(chi_square_distance(first, {.bars = {{2, 1}}, .total = 1}), 1);
  EXPECT_FALSE(chi_square_distance(first, {}));
}

TEST(Gradients, ThePicturesShowTheMagnitudeAndTheDirection) {
  const Buffer ramp({9, 9});
  for (int i = 0; i < 81; ++i) ramp.mutable_pixels()(i % 9, i / 9) = 12 * (i % 9) + 16 * (i / 9);
  EXPECT_EQ(gradient_magnitudes(ramp).pixels()(4, 4), 40);
  EXPECT_EQ(gradient_magnitudes(ramp).pixels()(0, 4), 32);
  EXPECT_DOUBLE_EQ(gradient_degrees(-5, -5), 45);
  EXPECT_DOUBLE_EQ(gradient_degrees(5, -5), 135);
  EXPECT_EQ(direction_colour(0), direction_colour(180));
  const Rgb full = direction_colour(std::atan2(32, 24) * 180 / std::numbers::pi);
  EXPECT_NEAR(gradient_directions(ramp).pixels()(4, 4, 1), full.green * 40 / full_direction_magnitude, 0.51);
}

}  // namespace
}  // namespace ks::test

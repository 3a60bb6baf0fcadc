// The way from a result to the screen, in a real OpenGL context.
#include <glad/gl.h>
#include <gmock/gmock.h>

#include <future>

#include "app/gui/presenter.h"
#include "core/base/error.h"
#include "core/base/overloaded.h"
#include "core/paint/view_painter.h"
#include "io/source/open_source.h"
#include "io/workspace/assets.h"
#include "tests/support/memory_in_use.h"
#include "tests/support/support.h"
#include "ui/gl/picture_renderer.h"
#include "ui/shell/window.h"

namespace ks::test {
namespace {

constexpr Size window_size{800, 600};

class DisplayTest : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(ui::Window::take_gl_error(), 0U); }

  engine::Computed compute(FrameSource& source, int frame, const std::string& command,
                           std::string_view variant) {
    const Parameters parameters = parameters_from(command);
    const engine::Recipe recipe{parameters, engine::find_variant(parameters.operation(), variant)};
    return runner_.compute(recipe,
                           runner_.load(source, frame, recipe.colour(), recipe.variant->memory()).pixels);
  }

  // Shows each operation in turn, reads the surfaces back, and returns the way that the last one took.
  app::Display::Outcome expect_surfaces_equal_the_cpus_results(std::string_view variant,
                                                               bool may_use_interop) {
    const std::filesystem::path echo = shared_file("echo/short-axis.mp4");
    app::Presenter presenter(surfaces_, may_use_interop);
    app::Display::Outcome outcome;
    for (const auto& path : {std::filesystem::exists(echo) ? echo : io::asset("samples/heart.avi"),
                             io::asset("samples/chelsea.png")}) {
      const std::unique_ptr<FrameSource> source = io::open_source(path);
      int frame = 0;
      for (const char* command :
           {"blur", "blur --sigma 3", "blur --sigma 2", "equalize", "lbp", "lbp --samples 16 --radius 2",
            "lbp --radius 2", "lbp --samples 9", "lbp --radius 3", "lbp --samples 10", "lbp", "hog",
            "hog --cell 12", "hog --cell 5 --resize 333x217", "lbp --samples 32 --radius 4", "track"}) {
        SCOPED_TRACE(path.filename().string() + " " + command);
        frame = (frame + 1) % source->info().frames;
        const engine::Computed expected = compute(*source, frame, command, "cpu-serial");
        const engine::Computed computed = compute(*source, frame, command, variant);
        const bool has_output = !computed.result.outputs.empty();
        outcome = presenter.show(computed.input, has_output ? computed.result.outputs[0] : Buffer());
        presenter.prepare();
        EXPECT_TRUE(same_values(surfaces_.input.read_back(), expected.input));
        if (!outcome.why_no_output.empty()) {
          // OpenGL 3.3 promises only 65,536 values, and some software drivers give no more.
          GLint most_values = 0;
          glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_values);
          EXPECT_GT(expected.result.outputs[0].shape().bytes() / sizeof(float),
                    static_cast<std::size_t>(most_values));
        } else if (has_output) {
          EXPECT_TRUE(same_values(surfaces_.output.read_back(), expected.result.outputs[0], 1e-5));
        }
      }
    }
    return outcome;
  }

  void hold(const Buffer& values) {
    surfaces_.output.reshape(values.shape());
    surfaces_.output.upload(values);
  }

  // What `draw` puts at the window's top left, in as many channels as `like` has.
  Buffer drawn(const Shape& like, float zoom, const std::function<void(const ui::Placement&)>& draw) const {
    glViewport(0, 0, window_size.width, window_size.height);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    draw({.zoom = zoom, .clip_right = like.width, .clip_bottom = like.height});
    const Buffer screen = window_.screenshot();
    Buffer part(like);
    for (int y = 0; y < like.height; ++y) {
      for (int x = 0; x < like.width; ++x)
        std::copy_n(&screen.pixels()(x, y), like.channels, &part.mutable_pixels()(x, y));
    }
    return part;
  }

  ui::Window window_{window_size};
  ui::Surfaces surfaces_;
  ui::PictureRenderer renderer_;
  engine::Runner runner_{0};
};

TEST_F(DisplayTest, ACpuResultGoesThroughTheHost) {
  EXPECT_FALSE(expect_surfaces_equal_the_cpus_results("cpu-simd", true).interop);
}

TEST_F(DisplayTest, ALargePictureLeavesNoMemoryBehindOnceASmallOneInOtherFormatsIsShown) {
  app::Presenter presenter(surfaces_, false);
  const auto show_small = [&] {
    presenter.show(Buffer({16, 16}), Buffer({16, 16, 1, ValueType::f32}));
    glFinish();
    return memory_in_use().heap_bytes;  // which holds a software renderer's textures
  };
  // Mesa 25 keeps 8 MB from the first change of formats, whatever the size.
  show_small();
  presenter.show(Buffer({32, 32, 3}), Buffer({32, 32, 3}));
  const std::int64_t before = show_small();
  presenter.show(Buffer({2048, 2048, 3}), Buffer({2048, 2048, 3}));
  EXPECT_LT(show_small() - before, 2048 * 2048);
}

TEST_F(DisplayTest, AGpuResultGoesThroughInteropIfTheGpuDrawsTheWindow) {
  KS_SKIP_UNLESS_RUNNABLE("cuda-tuned");
  const std::string vendor = reinterpret_cast<const char*>(glGetString(GL_VENDOR));
  const app::Display::Outcome outcome = expect_surfaces_equal_the_cpus_results("cuda-tuned", true);
  EXPECT_EQ(outcome.interop, vendor.starts_with("NVIDIA")) << vendor << ": " << outcome.why_no_interop;
  EXPECT_EQ(outcome.why_no_interop.empty(), outcome.interop);
  RecordProperty("display", outcome.interop ? "interop" : outcome.why_no_interop);
}

// CUDA ends a recording with an error if another thread waits for the whole GPU meanwhile.
TEST_F(DisplayTest, ShowingPicturesDoesNotDisturbTheRecordingOfATrackersFrame) {
  KS_SKIP_UNLESS_RUNNABLE("cuda-tuned");
  const bool interop = expect_surfaces_equal_the_cpus_results("cuda-tuned", true).interop;
  engine::Runner runner(1);
  Processor& gpu = runner.processor(Memory::device);
  const Buffer colour = gpu.pool().take({64, 64, 3});
  gpu.time([&] { gpu.to_grey(colour, 1); });
  std::promise<void> recording;
  std::promise<void> shown;
  std::future<void> recorded = std::async(std::launch::async, [&] {
    const std::vector<TimedStep> steps = gpu.time_steps([&] {
      recording.set_value();
      shown.get_future().wait();
      gpu.to_grey(colour, 1);
    });
    EXPECT_EQ(steps.size(), 1);
  });
  recording.get_future().wait();
  runner_ = engine::Runner(0);  // frees its memory
  EXPECT_NO_THROW(EXPECT_EQ(expect_surfaces_equal_the_cpus_results("cuda-tuned", true).interop, interop));
  shown.set_value();
  recorded.get();
}

TEST_F(DisplayTest, AGpuResultGoesThroughTheHostIfInteropIsOffOrHasFailed) {
  KS_SKIP_UNLESS_RUNNABLE("cuda-tuned");
  constexpr unsigned no_such_texture = 12345;
  EXPECT_THAT(error_of([] { gpu::share_texture(no_such_texture); }), testing::HasSubstr("sharing a texture"));
  while (ui::Window::take_gl_error() != 0) {
  }
  EXPECT_FALSE(expect_surfaces_equal_the_cpus_results("cuda-tuned", false).interop);
}

TEST_F(DisplayTest, TheShadersDrawWhatThePainterPaints) {
  const std::unique_ptr<FrameSource> source = io::open_source(io::asset("samples/chelsea.png"));
  for (const char* command : {"blur", "lbp", "lbp --mapping uniform", "lbp --samples 32", "hog",
                              "hog --cell 21 --bins 4 --binning floor"}) {
    const engine::Computed computed = compute(*source, 0, command, "cpu-simd");
    const Buffer painted = computed.result.kind->paint(computed.result, computed.input.shape().size());
    hold(computed.result.kind->drawn_values(computed.result, false));
    const Buffer shaded = drawn(painted.shape(), 1, [&](const ui::Placement& placement) {
      computed.result.kind.visit(Overloaded{
          [&](const GlyphField& field) { renderer_.draw_glyphs(surfaces_.output, {field}, placement); },
          [&](const LabelMap& map) { renderer_.draw_labels(surfaces_.output, map, placement); },
          [&](const Kind& /*pixels*/) { renderer_.draw_pixels(surfaces_.output, placement); }});
    });
    EXPECT_TRUE(same_values(shaded, painted, std::string_view(command).starts_with("hog") ? 1 : 0))
        << command;
  }
}

TEST_F(DisplayTest, AGlyphStaysSharpAtHighZoom) {
  const Buffer cell = flat_picture({1, 1, 4, ValueType::f32}, 0);
  cell.view<float>()(0, 0, 0) = 1000;
  hold(cell);
  const Buffer shaded = drawn({512, 512}, 64, [&](const ui::Placement& placement) {
    renderer_.draw_glyphs(surfaces_.output, {GlyphField(8, 1, 4, 0)}, placement);
  });
  const std::span across(shaded.pixels().row(256), 512);
  EXPECT_GT(std::ranges::count(across, 255), 30);
  EXPECT_LE(std::ranges::count_if(across, [](int level) { return level > 0 && level < 255; }), 2);
}

TEST_F(DisplayTest, TheShadersColourAsTheExportDoes) {
  const std::unique_ptr<FrameSource> source = io::open_source(io::asset("samples/text.png"));
  const engine::Computed codes = compute(*source, 0, "lbp --mapping uniform", "cpu-simd");
  hold(codes.result.outputs[0]);
  const Buffer lit = paint_with_overlays(codes.result, codes.input, {.lit_code = 4});
  const auto draw_lit = [&](const ui::Placement& at) {
    renderer_.draw_labels(surfaces_.output, codes.result.kind.as<LabelMap>(), at, 4);
  };
  const Buffer shaded = drawn(lit.shape(), 1, draw_lit);
  EXPECT_TRUE(same_values(shaded, lit, 1));

  const engine::Computed hog = compute(*source, 0, "hog --cell 12 --block 3", "cpu-simd");
  hold(hog.result.outputs[0]);
  const Buffer glyphs =
      paint_with_overlays(hog.result, hog.input, {.glyphs_from_blocks = true, .glyph_gain = 2});
  const auto draw_glyphs = [&](const ui::Placement& at) {
    renderer_.draw_glyphs(surfaces_.output, {hog.result.kind.as<GlyphField>(), true, 2}, at);
  };
  EXPECT_TRUE(same_values(drawn(glyphs.shape(), 1, draw_glyphs), glyphs, 1));

  hold(codes.input);
  for (const ColourMap map : {ColourMap::inverted, ColourMap::viridis, ColourMap::bands}) {
    const Buffer painted = recoloured(codes.input, map);
    EXPECT_TRUE(same_values(
        drawn(painted.shape(), 1,
              [&](const ui::Placement& at) { renderer_.draw_pixels(surfaces_.output, at, {map}); }),
        painted));
  }
}

TEST_F(DisplayTest, APictureWiderThanATextureShowsEveryPixel) {
  const Buffer picture = random_picture({max_side - 1, 5, 3}, 1);
  if (!ui::Surface::must_fold(picture.shape())) GTEST_SKIP() << "this driver's textures hold any picture";
  hold(picture);
  for (const int left : {0, 16'000, max_side - 801}) {
    const Buffer part =
        copy_of({800, 5, 3}, &picture.pixels()(left, 0), static_cast<std::ptrdiff_t>(picture.pitch()));
    const Buffer shaded = drawn(part.shape(), 1, [&](ui::Placement placement) {
      placement.left = static_cast<float>(-left);
      renderer_.draw_pixels(surfaces_.output, placement);
    });
    EXPECT_TRUE(same_values(shaded, part)) << left;
    EXPECT_THAT(surfaces_.output.read_row(left, 3, 800),
                testing::ElementsAreArray(part.pixels().row(3), 2400));
  }
}

TEST_F(DisplayTest, ReadsThePixelUnderTheCursor) {
  const Buffer picture = random_picture({33, 9, 3}, 1);
  hold(picture);
  const Pixels pixels = picture.pixels();
  EXPECT_THAT(surfaces_.output.read_pixel(32, 2),
              testing::ElementsAre(pixels(32, 2, 0), pixels(32, 2, 1), pixels(32, 2, 2)));
  const Buffer codes = flat_picture({5, 4, 1, ValueType::u32}, 255);
  hold(codes);
  EXPECT_THAT(surfaces_.output.read_pixel(4, 3), testing::ElementsAre(UINT32_MAX));
}

}  // namespace
}  // namespace ks::test

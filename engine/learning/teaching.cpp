#include "engine/learning/teaching.h"

#include <fmt/format.h>

#include "core/operations/texture.h"
#include "cpu/training/detector_training.h"
#include "cpu/training/texture_training.h"
#include "engine/run/chain.h"
#include "engine/run/variants.h"
#include "io/file/input_file.h"
#include "io/source/open_source.h"

namespace ks::engine {
namespace {

// A folder may move with its workspace, so only the file's own name counts.
std::string text_of(const MarkedPicture& picture) {
  const Selection& selection = picture.reading.selection;
  const Levels levels = picture.reading.levels.value_or(Levels{0, 0});
  std::string text = fmt::format("\n{} {} {} {} {} {} {}", picture.file.filename().string(), picture.frame,
                                 selection.series.value_or(0), selection.channel.value_or(0), levels.low,
                                 levels.high, picture.objects.size());
  for (const auto* boxes : {&picture.objects, &picture.mistakes}) {
    for (const Box& box : *boxes) text += fmt::format(";{} {} {} {}", box.x, box.y, box.width, box.height);
  }
  for (const BrushStroke& stroke : picture.strokes) {
    text += fmt::format(";{} {}", stroke.label, stroke.radius);
    for (const Point point : stroke.points) text += fmt::format(" {} {}", point.x, point.y);
  }
  return text;
}

// The picture in grey, as the stage gets it.
Buffer prepared_for(const Teaching& teaching, const MarkedPicture& picture, const std::stop_token& stop) {
  Runner runner(1);
  runner.stop_on(stop);
  Chain chain = teaching.earlier;
  chain.push_back({teaching.parameters});
  Recipes recipes = recipes_for(chain, fastest_variant(teaching.parameters, false), teaching.convert_to_grey);
  Buffer pixels = read_marked(picture, recipes.front().colour(), stop);
  recipes.pop_back();
  if (!recipes.empty()) pixels = compute_chain(runner, recipes, pixels).result.outputs.front();
  return pixels.shape().channels == 1 ? pixels : runner.processor(Memory::host).to_grey(pixels, 1);
}

}  // namespace

std::string Teaching::digest() const {
  std::string text = fmt::format("{} {}", parameters.flags(), convert_to_grey);
  for (const Stage& stage : earlier) {
    const Operation& operation = stage.parameters.operation();
    text += fmt::format("\n{} {}", operation.kernel_file ? operation.kernel_file->text : operation.name,
                        stage.parameters.flags());
  }
  for (const MarkedPicture& picture : examples) text += text_of(picture);
  return fmt::format("{:016x}", std::hash<std::string>()(text));
}

Teaching teaching_for(const Chain& stages, const Document& document) {
  const Parameters& own = stages.back().parameters;
  Teaching teaching{Parameters(own.handle()),
                    with_only(document.examples, own.operation().learns_from),
                    {stages.begin(), stages.end() - 1},
                    document.convert_to_grey};
  for (const Field& field : own.operation().fields) {
    if (field.trains) teaching.parameters.set(field, own.get(field));
  }
  return teaching;
}

Buffer PictureCache::get(const Teaching& teaching, const MarkedPicture& picture,
                         const std::stop_token& stop) {
  constexpr std::size_t most_kept = 8;
  const Teaching key{Parameters(teaching.parameters.handle()),
                     {{picture.file, picture.frame, picture.reading}},
                     teaching.earlier,
                     teaching.convert_to_grey};
  {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(kept_, key, &std::pair<Teaching, Buffer>::first);
    if (found != kept_.end()) return found->second;
  }
  const Buffer pixels = prepared_for(teaching, picture, stop);
  const std::scoped_lock lock(mutex_);
  if (kept_.size() == most_kept) kept_.erase(kept_.begin());
  return kept_.emplace_back(key, pixels).second;
}

ModelRef learn(const Teaching& teaching, const Training& training, PictureCache& pictures) {
  const Examples& examples = teaching.examples;
  Model model{.origin = teaching.digest()};
  if (teaching.parameters.operation().learns_from == MarkSort::boxes) {
    if (object_count(examples) == 0) throw TooFewExamples("no object has a box yet");
    const auto read = [&](std::size_t index) {
      Buffer picture = pictures.get(teaching, examples[index], training.stop);
      check_boxes(examples[index], picture.shape().size());
      return picture;
    };
    model.detector =
        cpu::train_detector({examples, read, teaching.parameters.as<DetectParameters>()}, training);
  } else {
    std::vector<cpu::Scribbled> scribbled;
    for (const MarkedPicture& picture : examples) {
      const Buffer grey = pictures.get(teaching, picture, training.stop);
      scribbled.push_back({grey, painted_labels(picture.strokes, grey.shape().size())});
    }
    model.texture =
        cpu::train_textures(scribbled, teaching.parameters.as<TextureParameters>().window, training);
  }
  return std::make_shared<const Model>(std::move(model));
}

void learn_if_needed(Parameters& stage, const Teaching& teaching, const Training& training) {
  if (teaching.examples.empty() || (stage.model() && stage.model()->origin == teaching.digest())) return;
  PictureCache pictures;
  stage.set_model(learn(teaching, training, pictures));
}

Buffer read_marked(const MarkedPicture& picture, Colour colour, const std::stop_token& stop) {
  const std::unique_ptr<FrameSource> source = io::open_source(picture.file, picture.reading, stop);
  if (picture.frame >= source->info().frames)
    throw Error(fmt::format("{}: there is no frame {}; the last is {}", picture.file.string(), picture.frame,
                            source->info().frames - 1));
  source->stop_on(stop);
  BufferPool pool;
  return source->read(picture.frame, colour, pool);
}

void check_boxes(const MarkedPicture& picture, Size size) {
  // Rounding, or counting from 1, puts a box at the edge a pixel too far.
  const Box allowed{-1, -1, size.width + 2, size.height + 2};
  for (const auto* boxes : {&picture.objects, &picture.mistakes}) {
    for (const Box& box : *boxes) {
      if (shared_area(box, allowed) != box.area())
        throw Error(fmt::format("{}: the box at ({}, {}) of {}x{} px reaches outside its picture of {}x{} px",
                                picture.file.string(), box.x, box.y, box.width, box.height, size.width,
                                size.height));
    }
  }
}

}  // namespace ks::engine

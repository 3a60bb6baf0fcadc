#include "engine/learning/classification.h"

#include <fmt/format.h>

#include <map>

#include "engine/batch/in_order.h"
#include "engine/run/variants.h"
#include "io/file/input_file.h"
#include "io/source/open_source.h"

namespace ks::engine {
namespace {

namespace fs = std::filesystem;

Recipes descriptor_of(std::string_view operation,
                      std::initializer_list<std::pair<std::string_view, std::string>> values) {
  Parameters parameters(built_in_registry().find(operation));
  for (const auto& [name, text] : values) parameters.parse(name, text);
  return {{parameters, fastest_variant(parameters, false)}};
}

struct Described {
  std::vector<float> row{};
  std::vector<int> lengths{};
  Size size{};
  Size described_size{};  // of the picture that a descriptor follows; 0x0 if none does
  std::string problem{};
};

Described describe_picture(Runner& runner, const Descriptors& descriptors, FrameSource& source) {
  Described described{.size = source.info().size};
  for (const Recipes& recipes : descriptors) {
    const Computed computed = compute_frame(runner, recipes, source, 0);
    const Buffer descriptor = computed.result.kind->descriptor(computed.result.outputs.front());
    const View<const float> values = descriptor.view<const float>();
    for (int y = 0; y < values.height; ++y)
      described.row.insert(described.row.end(), values.row(y), values.row(y) + values.row_values());
    described.lengths.push_back(values.height * values.row_values());
    if (computed.result.kind->descriptor_follows_size())
      described.described_size = computed.input.shape().size();
  }
  return described;
}

// The pictures in the subfolders, which the names of these label.
std::vector<io::DataSetImage> labelled_pictures(const fs::path& folder, std::vector<std::string>& left_out) {
  const ImageList images(folder);
  std::vector<io::DataSetImage> pictures;
  for (std::size_t i = 0; i < images.size(); ++i) {
    if (images[i].path.lexically_relative(folder).has_parent_path()) {
      pictures.push_back(images[i]);
    } else {
      left_out.push_back(images[i].path.string() + ": it is in no label's folder");
    }
  }
  if (pictures.empty())
    throw Error(fmt::format("{}: its pictures are of one class only; put each class into a folder of its own",
                            folder.string()));
  return pictures;
}

// Numbers the labels in the order of their names.
void set_labels(Validation& validation, const std::vector<std::string>& label_of_each) {
  std::map<std::string, int> counts;
  for (const std::string& label : label_of_each) ++counts[label];
  if (counts.size() < 2)
    throw Error(counts.empty() ? "none of its pictures can be read"
                               : fmt::format("it has one class only, {}; add a folder for another",
                                             counts.begin()->first));
  for (const auto& [label, count] : counts) {
    if (count < 2)
      throw Error(fmt::format(
          "the class {} has one picture, and needs two: one to learn from and one to test", label));
    validation.labels.push_back(label);
  }
  for (std::size_t i = 0; i < label_of_each.size(); ++i)
    validation.pictures[i].label = static_cast<int>(
        std::ranges::lower_bound(validation.labels, label_of_each[i]) - validation.labels.begin());
}

}  // namespace

Descriptors descriptors_for(const RowSettings& settings) {
  Descriptors descriptors;
  if (settings.features != Features::lbp)
    descriptors.push_back(descriptor_of(
        "hog", {{"cell", fmt::to_string(settings.cell)},
                {"bins", fmt::to_string(settings.bins)},
                {"binning", "linear"},
                {"norm", "l2-hys"},
                {"resize", fmt::format("{}x{}", settings.window.width, settings.window.height)}}));
  if (settings.features == Features::hog) return descriptors;
  // The first knows directions and places, which suits objects. The second ignores them, which suits
  // textures.
  descriptors.push_back(descriptor_of(
      "lbp", {{"radius", fmt::to_string(settings.radius)}, {"mapping", "nri-uniform"}, {"regions", "2"}}));
  descriptors.push_back(descriptor_of(
      "lbp", {{"radius", fmt::to_string(2 * settings.radius)}, {"samples", "16"}, {"mapping", "uniform"}}));
  return descriptors;
}

std::vector<float> row_of(Runner& runner, const Descriptors& descriptors, FrameSource& source) {
  return describe_picture(runner, descriptors, source).row;
}

FolderRows read_rows(const fs::path& folder, const Descriptors& descriptors, const Training& training) {
  FolderRows rows;
  Validation& validation = rows.data.validation;
  const std::vector<io::DataSetImage> pictures = labelled_pictures(folder, rows.left_out);
  std::vector<Described> slots(std::size_t{4} * training.threads);
  std::vector<std::string> labels;
  Size first_size;
  const auto new_maker = [&]() -> InOrder::Take {
    return [&, runner = std::make_shared<Runner>(1)](std::size_t item) {
      Described& slot = slots[item % slots.size()];
      std::unique_ptr<FrameSource> source;
      try {
        source = io::open_source(pictures[item].path, {}, training.stop);
      } catch (const Error& error) {
        slot = {.problem = error.what()};
        return;
      }
      slot = io::naming_file(pictures[item].path,
                             [&] { return describe_picture(*runner, descriptors, *source); });
    };
  };
  const auto use = [&](std::size_t item) {
    training.report(static_cast<double>(item) / static_cast<double>(pictures.size()));
    Described& slot = slots[item % slots.size()];
    if (!slot.problem.empty()) return rows.left_out.push_back(slot.problem);
    if (labels.empty()) first_size = slot.described_size;
    if (slot.described_size != first_size)
      throw Error(fmt::format(
          "{} is {}x{} px, and the pictures before it are {}x{}; give all one size with HOG's Resize",
          pictures[item].path.lexically_relative(folder).generic_string(), slot.described_size.width,
          slot.described_size.height, first_size.width, first_size.height));
    if (std::ssize(slot.row) * std::ssize(pictures) > cpu::LabelledRows::max_values)
      throw Error(
          fmt::format("{} rows of {} values are past the limit of {} million in all; use fewer pictures, a "
                      "smaller size or a larger cell",
                      pictures.size(), slot.row.size(), cpu::LabelledRows::max_values / 1'000'000));
    validation.length = static_cast<int>(slot.row.size());
    validation.pictures.push_back({pictures[item].path, pictures[item].name});
    labels.push_back(pictures[item].label);
    rows.sizes.push_back(slot.size);
    rows.data.lengths = slot.lengths;
    rows.data.rows.push_back(std::move(slot.row));
  };
  InOrder{pictures.size(), training.threads, slots.size(), new_maker, use}.run();
  io::naming_file(folder, [&] { set_labels(validation, labels); });
  return rows;
}

Size typical_size(const fs::path& folder) {
  constexpr std::size_t looked_at = 15;
  constexpr double most_pixels = 64 * 128;
  std::vector<std::string> unlabelled;
  std::vector<io::DataSetImage> pictures = labelled_pictures(folder, unlabelled);
  // The pictures with the label 0 may be whole scenes.
  if (std::ranges::count(pictures, "1", &io::DataSetImage::label) > 0)
    std::erase_if(pictures, [](const io::DataSetImage& each) { return each.label == "0"; });
  std::vector<Size> sizes;
  for (std::size_t i = 0; i < pictures.size(); i += divide_up(pictures.size(), looked_at)) {
    try {
      sizes.push_back(io::open_source(pictures[i].path)->info().size);
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): it is reported where its row is read
    }
  }
  std::ranges::sort(sizes, {}, [](Size size) { return 1.0 * size.width / size.height; });
  const Size middle = sizes.empty() ? Size{64, 64} : sizes[sizes.size() / 2];
  const double scale = std::min(std::sqrt(most_pixels / middle.width / middle.height), 1.0);
  const auto side = [&](int length) {
    return std::clamp(static_cast<int>(std::lround(length * scale / 8)) * 8, 32, WindowLayout::max_side);
  };
  return {side(middle.width), side(middle.height)};
}

}  // namespace ks::engine

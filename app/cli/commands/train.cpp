#include <fmt/format.h>

#include "app/cli/commands/commands.h"
#include "app/cli/models.h"
#include "engine/learning/classification.h"
#include "engine/learning/crop_detector.h"
#include "engine/learning/precision.h"
#include "io/file/input_file.h"
#include "io/file/output_plan.h"
#include "io/file/paths.h"
#include "io/learning/boxes_file.h"
#include "io/learning/reports.h"
#include "io/workspace/model_file.h"

namespace ks::app {
namespace {

std::string describe_detector(const Detector& detector) {
  const Size window = detector.layout.pixels();
  return fmt::format(
      "Detector: a window of {}x{} px around an object of {}x{} px, with {} features. It looks for objects "
      "from {} px high.\n",
      window.width, window.height, detector.object.width, detector.object.height, detector.layout.length(),
      detector.smallest);
}

std::string confusion_table(const Validation& validation) {
  std::size_t width = 6;
  for (const std::string& label : validation.labels) width = std::max(width, label.size() + 2);
  std::string table = fmt::format("{:{}}", "", width);
  for (const std::string& label : validation.labels) table += fmt::format("{:>{}}", label, width);
  auto label = validation.labels.begin();
  for (const std::vector<int>& row : validation.confusion()) {
    table += fmt::format("\n{:{}}", *label++, width);
    for (const int count : row) table += fmt::format("{:>{}}", count, width);
  }
  return table + '\n';
}

// Returns what to print.
std::string train_on_boxes(const Arguments& arguments, Parameters parameters, io::OutputPlan& plan) {
  const Examples examples = io::read_boxes(arguments.input);
  for (const MarkedPicture& picture : examples) plan.protect(picture.file);
  io::OutputFile& output = plan.open(arguments.output);
  io::OutputFile* report = plan.open_if_named(arguments.report);
  const ShownTraining training(arguments.threads);
  engine::PictureCache pictures;
  const ModelRef model = io::naming_file(arguments.input, [&] {
    return engine::learn({parameters, examples}, training->part(0, report != nullptr ? 0.8 : 1), pictures);
  });
  io::write_model(output, *model);
  parameters.set_model(model);
  const auto& detect = parameters.as<DetectParameters>();
  std::string summary =
      fmt::format("Boxes: {}, in {} picture{}. {}\n{}", object_count(examples), examples.size(),
                  examples.size() == 1 ? "" : "s",
                  detect.is_all_boxed(examples.size())
                      ? "All that is outside them counts as background; if some objects have no box, add "
                        "--unboxed unknown."
                      : "Other objects may have no box; if all have one, add --unboxed background.",
                  describe_detector(*detect.detector()));
  if (report == nullptr) return summary;
  const PrecisionCurve curve =
      engine::measure_precision({{parameters}}, false, examples, training->part(0.8, 1));
  io::write_precision_csv(*report, curve);
  return summary + fmt::format("Average precision: {:.3f}, on the boxes that it has learned from.\n",
                               curve.average_precision);
}

std::string train_on_folder(const Arguments& arguments, DetectParameters settings, io::OutputPlan& plan) {
  const bool has_window = settings.window != Size{};
  if (!has_window) settings.window = engine::typical_size(arguments.input);
  if (std::min(settings.window.width, settings.window.height) < 2 * settings.cell)
    throw UsageError(
        "the window must be at least two cells wide and high; use a larger window or a smaller cell");
  io::OutputFile& output = plan.open(arguments.output);
  io::OutputFile* report = plan.open_if_named(arguments.report);
  ShownTraining training(arguments.threads);
  Classifier classifier{{settings.features, settings.window, settings.cell, settings.bins, arguments.radius}};
  const engine::FolderRows rows =
      engine::read_rows(arguments.input, engine::descriptors_for(classifier.rows), training->part(0, 0.2));
  training.clear();
  for (const std::string& problem : rows.left_out) print_problem("warning: left out: " + problem);
  for (const Validation::Picture& picture : rows.data.validation.pictures) plan.protect(picture.path);

  const bool detects = rows.data.validation.labels == std::vector<std::string>{"0", "1"};
  const double share = detects ? 0.5 : 1;
  const Validation validation = engine::cross_validate(rows.data, training->part(0.2, 0.85 * share));
  classifier.classes = engine::train_classes(rows.data, training->part(0.85 * share, share));
  Model model{.classifier = std::move(classifier)};
  if (detects) model.detector = engine::detector_from(rows, settings, training->part(share, 1));
  io::write_model(output, model);
  if (report != nullptr) io::write_validation_csv(*report, validation);
  return fmt::format(
      "Accuracy: {:.3f}, by {}-fold cross-validation on {} pictures.\nDescriptor length: {}.\n"
      "Confusion matrix, with a row for each true label:\n{}{}",
      validation.accuracy(), validation.folds, validation.pictures.size(), validation.length,
      confusion_table(validation), model.detector ? describe_detector(*model.detector) : "");
}

}  // namespace

void train_command(const Arguments& arguments) {
  const Parameters parameters = arguments.parameters_for(arguments.operations->find("detect"));
  if (io::extension_of(arguments.output) != io::model_extension)
    throw UsageError(
        fmt::format("{}: a model's name ends in {}", arguments.output.string(), io::model_extension));
  std::error_code missing;
  const bool of_folder = std::filesystem::is_directory(arguments.input, missing);
  if (!of_folder && arguments.radius != 1)
    throw UsageError(
        "--radius applies only to a folder's classifier; a detector compares neighbouring pixels");
  io::OutputPlan plan({arguments.output, arguments.report}, arguments.inputs());
  const std::string summary = of_folder ? train_on_folder(arguments, parameters.as<DetectParameters>(), plan)
                                        : train_on_boxes(arguments, parameters, plan);
  plan.commit();
  fmt::print("{}", summary);
}

}  // namespace ks::app

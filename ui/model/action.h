#pragma once

#include <variant>

#include "core/paint/figure.h"
#include "ui/model/exports.h"

// What the user did.
namespace ks::ui {

struct SetControls {
  Controls controls;
  int gesture = 0;  // changes with the same number, unless that is 0, are undone as one
};

// Adds an operation, or edits the one of that name. Stages that use it take the edit, as one step to undo.
struct DefineOperation {
  OperationRef operation;
};

enum class Edit : std::uint8_t { undo, redo };

// With `any`, the extension decides which kind a file is, and the rest are pictures and clips.
enum class FileKind : std::uint8_t {
  any,
  points,
  benchmark,
  reference,
  workspace,
  lesson,
  missing_input,
  kernel,
  exercise,
  second_view,
  model,
  boxes,
  known_boxes,
  scribbles
};

struct OpenFiles {
  std::vector<std::filesystem::path> paths;
  FileKind kind = FileKind::any;
};

struct OpenSample {
  std::size_t index;
  bool with_operation = false;  // the one that the sample shows well, in place of the chain's
};

// Opens another picture of the same folder.
struct StepThroughFolder {
  int by;
};

// Opens one of the pictures of the open data set.
struct OpenFromDataSet {
  std::filesystem::path path;
};

// An empty name is the first camera.
struct TurnOnCamera {
  std::string name;
};

struct StartLesson {
  std::size_t index;
};

// Goes to a lesson's step. A step outside the lesson ends the lesson.
struct GoToStep {
  int step;
};

// Replaces the open lesson, and saves it. `step` is the one that is shown, or is to be set up.
struct EditLesson {
  Lesson lesson;
  std::size_t step = 0;
  bool sets_up = false;
};

// Saves the open lesson, or else a new one, into a new folder, and edits it there.
struct SaveLesson {
  std::filesystem::path folder;
  bool adds_view = false;
};

// Another series of the open file or folder.
struct OpenSeries {
  int index = 0;
};

// Opens a copy of a bundled kernel.
struct CopyKernel {
  std::size_t index;
};

struct OpenExercise {
  std::size_t index;
};

// Saves the edited kernel as a .cu file.
struct SaveKernel {
  std::filesystem::path path;
};

struct SaveWorkspace {
  std::filesystem::path path;
};

// An answer to the scene's question. Saving, or finding the input, answers it too.
enum class Answer : std::uint8_t { discard, restore, cancel };

struct Export {
  ExportKind kind;
  std::filesystem::path path;
};

struct SaveFigure {
  std::shared_ptr<const Figure> figure;
  std::filesystem::path path{};  // empty for the clipboard
  std::string problem{};         // why there is no figure
};

// All that are in view.
struct ShowThumbnails {
  std::vector<ThumbnailOf> wanted;
};

enum class Request : std::uint8_t {
  sweep_blocks,
  cancel_export,
  cancel_opening,
  dismiss_notice,
  quit,
  stop_kernel,
  run_on_gpu,
  check_answer,
  stop_training,
  train_again,
  turn_off_camera,
  freeze,
  keep_last_seconds,
  paste,
  add_step,
  retake_step,
  edit_lesson,
  end_editing
};

using Action = std::variant<SetControls, DefineOperation, Edit, OpenFiles, OpenSample, StepThroughFolder,
                            OpenSeries, OpenFromDataSet, TurnOnCamera, StartLesson, GoToStep, CopyKernel,
                            OpenExercise, SaveKernel, SaveWorkspace, Answer, Compare, Export, Request,
                            EditLesson, SaveLesson, SaveFigure, ShowThumbnails>;

}  // namespace ks::ui

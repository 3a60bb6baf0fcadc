#pragma once

#include "core/compare/timed_run.h"
#include "ui/lessons/lesson_view.h"
#include "ui/model/action.h"
#include "ui/model/figure_options.h"
#include "ui/shell/folder_lister.h"

// What the user is in the middle of. None of it is saved.
namespace ks::ui {

struct RingDrag {
  enum class Part : std::uint8_t { both, inner, outer };
  Part part = Part::both;
  bool moves = true;  // false if the drag resizes
  Point grabbed;
  WallRings before;
};

struct PointDrag {
  PointId point;
  Point from_mouse;
  Point place;
};

// A drag of an end-diastole or end-systole mark.
struct MarkDrag {
  bool systole = false;
  std::size_t index = 0;
};

// What a click on a picture does.
enum class Tool : std::uint8_t {
  none,
  contour,
  redraw,
  apical,
  point,
  ruler,
  m_mode,
  region_a,
  region_b,
  crop
};

struct Baseline {
  std::string label;
  double compute = 0;  // median, ms
  double total = 0;
};

struct SaveAs {
  bool operator==(const SaveAs&) const = default;
};
struct SaveKernelAs {
  std::string name;

  bool operator==(const SaveKernelAs&) const = default;
};
// A file for that field of the edited stage.
struct FileForField {
  std::string field;

  bool operator==(const FileForField&) const = default;
};
struct SaveLessonAs {
  bool adds_view = false;

  bool operator==(const SaveLessonAs&) const = default;
};
struct SaveFigureAs {
  bool operator==(const SaveFigureAs&) const = default;
};
using BrowseFor =
    std::variant<FileKind, ExportKind, SaveAs, SaveKernelAs, FileForField, SaveLessonAs, SaveFigureAs>;

struct Browser {
  std::optional<BrowseFor> requested;
  BrowseFor purpose;
  bool is_open = false;
  std::filesystem::path folder;
  FolderLister lister;
  std::vector<FolderLister::Entry> entries;
  std::string typed;
  std::string problem;
  std::filesystem::path may_replace;  // the file that the user has been warned about
  bool all_files = false;
  bool focus_field = false;
};

// The histograms of the two regions in the view settings, and what they were counted from.
struct RegionCodes {
  Buffer labels;
  std::array<std::optional<Region>, 2> regions;
  std::array<CodeHistogram, 2> histograms;
  double within = 0;  // the distance between the two halves of a region, as a mean
};

// What the user looks at in the schedule's panel.
struct ScheduleView {
  int pass = 0;
  bool source_open = false;
  int source_file = 0;
};

// Whether the user chose the result's own tab, which holds while the side panel stays the same.
struct PlotChoice {
  SidePanel beside = SidePanel::none;
  bool result = false;
};

// What the detector's views have worked out, and what from.
struct DetectorView {
  Buffer scores;
  int level = 0;
  Buffer score_map;
  std::shared_ptr<const Inspection> inspection;
  std::pair<int, int> window;  // its column and row in the scores
  Buffer window_picture;
  std::vector<double> votes;
};

struct PaintedStrokes {
  std::vector<BrushStroke> strokes;
  Buffer labels;
};

struct Brush {
  int label = 1;  // 0 rubs out
  double radius = 3;
  bool is_down = false;
};

struct FigureRequest {
  FigureOptions options;
  std::filesystem::path path{};  // empty for the clipboard
};

struct FigureDialog {
  bool requested = false;
  FigureOptions options;
  std::optional<FigureRequest> to_draw;  // once the frame is built
};

struct CommandSearch {
  bool requested = false;
  std::string typed;
  int chosen = 0;
};

// A click on a pixel, which opens the inspector unless it turns out to be half of a double click.
struct PixelClick {
  Point pixel;
  double due = 0;  // seconds
};

struct WorkbenchView;

struct Interaction {
  std::optional<Point> hovered;       // a whole pixel
  std::optional<Point> last_hovered;  // the inspector keeps this pixel when the cursor leaves
  int channel = 0;
  Tool tool = Tool::none;
  std::vector<Point> clicks;         // made with `tool` so far
  std::string ruler_length = "10";   // mm, as typed
  Contour unedited;                  // the contour whose settings are open, before the edits
  double wall_thickness = 0;         // px, of the outer wall that was last made; 0 if none was
  bool has_controls_in_tab = false;  // of the workbench, in the last frame
  bool drags_softly = true;
  std::optional<RingDrag> ring_drag;
  std::optional<PointDrag> point_drag;
  std::optional<MarkDrag> mark_drag;
  bool drags_wipe = false;
  unsigned typed_cell = 0;  // ImGui's ID of the matrix cell that was last active
  RegionCodes region_codes;
  DetectorView detector;
  Brush brush;
  PaintedStrokes painted;
  std::optional<std::pair<int, int>> confusion_cell;  // the true and the predicted label
  ScheduleView schedule;
  std::optional<PlotChoice> plot_choice;
  std::shared_ptr<WorkbenchView> workbench;  // made when it is first shown
  bool types_code = false;
  float editor_share = 0.52F;  // of the width beside the controls
  float projected_editor_share = 0.54F;

  LessonView lesson;
  FigureDialog figure;
  CommandSearch search;
  std::optional<PixelClick> pixel_click;
  std::vector<ThumbnailOf> thumbnails;  // those that this frame shows
  Point pane_size;                      // of one picture's pane, or of a whole sweep
  bool keeps_shape = true;              // of a picture that is resized
  bool unfolds_plots = false;
  std::optional<PlotTab> folded_tab;  // the user has folded the plots away while this one was open
  bool enlarges_heat_map = false;

  bool projector = false;
  bool projects_controls = false;
  bool projects_plots = false;
  bool show_help = false;
  std::string flash;       // a few words for the status bar, until the next thing is done
  double flash_until = 0;  // seconds; after that the values under the cursor come first

  std::optional<Baseline> baseline;
  std::optional<TimedRun> opened_run;
  std::optional<Size> compared_size;
  double mouse_moved_at = 0;  // seconds
  double computing_since = 0;
  Browser browser;

  void take_up(Tool wanted) {
    tool = tool == wanted ? Tool::none : wanted;
    clicks.clear();
  }
};

}  // namespace ks::ui

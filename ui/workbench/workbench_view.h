#pragma once

#include "ui/editor/code_editor.h"
#include "ui/workbench/workbench.h"

// What the workbench's parts share.
namespace ks::ui {

enum class WorkbenchTab : std::uint8_t { findings, task, gpu, printed, controls };

// The rectangles that cover the pixels of one kind of finding.
struct MarkedPixels {
  Buffer marks{};
  std::uint16_t kind = 0;
  std::vector<Region> regions{};
};

// A shared array as it is at one step.
struct TileContents {
  std::size_t array = 0;
  std::size_t writes = 0;
  std::vector<const workbench::SharedWrite*> cells{};  // the last write to each element, or null
  std::vector<double> shades{};                        // from 0 to 1
};

struct WarpView {
  std::shared_ptr<const workbench::Trace> trace{};
  std::size_t step = 0;
  std::size_t access = 0;  // within the step
  bool lists_reads = false;
  int wanted_line = 0;                  // at which the next trace is to open
  std::vector<Point> written_pixels{};  // by the warp
  std::vector<Point> read_pixels{};     // by the pinned pixel's thread, also by way of shared memory
  std::optional<TileContents> tile{};

  const workbench::TracedAccess* shown_access() const {
    return trace && access < trace->steps[step].accesses.size() ? &trace->steps[step].accesses[access]
                                                                : nullptr;
  }
};

struct WorkbenchView {
  CodeEditor editor;
  std::string operation;  // that the editor holds
  WorkbenchTab tab = WorkbenchTab::findings;
  bool unfolds_tab = false;    // beneath a lesson's text on a projector, where the code needs the room
  std::string exercise;        // whose task has been shown
  bool seeks_finding = false;  // a lesson's step opens at its first finding
  float editor_room = 0;       // its height in the last frame, in em
  std::size_t finding = 0;
  std::shared_ptr<const KernelFile> finding_of;  // a new text goes back to the first finding
  bool shows_marks = true;
  EditorMarks marks;
  std::array<MarkedPixels, 2> marked;  // of the output and the input
  WarpView warp;
};

WorkbenchView& workbench_view(const Context& context);
const KernelFile& edited_kernel(const Context& context);
ImU32 colour_of(workbench::Severity severity);
// Null if there is none.
const workbench::Finding* chosen_finding(const Context& context);
// The pixel of `in` or `out` that holds that byte.
Point pixel_at(const workbench::ArrayInfo& picture, std::int64_t offset);

// Brings the editor's notes and margins up to date, as far as they are known for its present text.
void update_marks(const Context& context, EditorMarks& marks);

void draw_findings(Context& context);
void draw_task(Context& context);
void draw_gpu_times(Context& context);

// Such as "in[515] = 200, at x 3, y 1".
std::string describe_lane(const workbench::Trace& trace, const workbench::TracedAccess& access, int lane);
// The 32 lanes, and the sectors or the banks that the shown access touches.
void draw_request(const Context& context, const WarpView& view, Rect area);
bool has_tile(const workbench::Trace& trace);
void draw_tile(const Context& context, WarpView& view, Rect area);

}  // namespace ks::ui

#include "engine/batch/second_view.h"

#include "engine/run/tracking.h"
#include "engine/run/variants.h"
#include "io/file/input_file.h"
#include "io/source/open_source.h"
#include "io/tracks/tracks_reader.h"
#include "io/workspace/assets.h"
#include "io/workspace/workspace_file.h"

namespace ks::engine {
namespace {

// The tracks that the window shows for the workspace.
Tracks reviewed_tracks(const Workspace& workspace, FrameSource& clip, Runner& runner) {
  const Document& document = workspace.document;
  const Reference& reference = document.reference;
  const bool swapped = workspace.view.reviews_reference;
  if (swapped && !reference.file.empty())
    return shifted(io::read_tracks(reference.file, clip.info()), reference.shift);
  const Chain chain = enabled_stages(swapped && !reference.chain.empty() ? reference.chain : document.chain);
  if (!chain.back().parameters.operation().tracks_points || document.contours.empty())
    throw Error("it tracks no wall, so it cannot be the second view");
  check_is_clip(clip.info());
  document.check_fits(clip.info());
  const Recipes recipes =
      recipes_for(chain, fastest_variant(chain.back().parameters, false), document.convert_to_grey);
  return ClipTracker().track(runner, clip,
                             {recipes, document.contours, document.frames_to_track(clip.info().frames)});
}

}  // namespace

SecondView measure_second_view(const std::filesystem::path& workspace, const Registry& operations,
                               int threads, const std::stop_token& stop) {
  Workspace setup = io::read_workspace(workspace, operations);
  setup.document.measuring.second_view.reset();
  return io::naming_file(workspace, [&] {
    const std::unique_ptr<FrameSource> clip =
        io::open_source(io::input_of(setup), setup.document.reading, stop);
    Runner runner(threads);
    runner.stop_on(stop);
    const Measurements all =
        measure_wall(reviewed_tracks(setup, *clip, runner), setup.document.measuring, clip->info());
    const Beat* beat = all.best_beat();
    if (beat == nullptr) throw Error("no beat was found in it; open it and mark one under Wall motion");
    const std::optional<Discs>& diastole = all.at(beat->end_diastole)->discs;
    const std::optional<Discs>& systole = all.at(beat->end_systole)->discs;
    if (!diastole || !systole) throw Error("volumes need an apical view, with an open contour named endo");
    return SecondView{workspace.filename().string(), *diastole, *systole, all.in_millimetres, beat->quality};
  });
}

}  // namespace ks::engine

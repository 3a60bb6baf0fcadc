#include "app/session/jobs/input_job.h"

#include "io/source/adjusted_source.h"
#include "io/source/open_source.h"

namespace ks::app {

void InputJob::sync() {
  const std::optional<ui::OpenedFile>& file = input_.file();
  const Selection& wanted = editor_.controls().document.reading.selection;
  if (!file || (whole_ == input_.whole() && selection_ == wanted)) return;
  whole_ = input_.whole();
  selection_ = wanted;
  reopens_ = wanted != input_.selection();
  running_ = reopens_ || whole_->info().range_is_partial;
  if (!running_) {
    job_.cancel();
    return;
  }
  const auto source = std::make_shared<std::shared_ptr<FrameSource>>(whole_->clone());
  job_.start(
      [source, path = file->path, wanted, reopens = reopens_](const Job::Progress& progress) {
        *source = reopens ? io::open_source_quickly(path, wanted, progress.stop)
                          : io::with_whole_range(**source, progress.stop);
      },
      [this, source](const std::string& failure) {
        running_ = false;
        if (failure.empty()) {
          if (reopens_) prompts_.dismiss_notice();  // it may name the channel that was shown
          prompts_.reporting_errors([&] { input_.refine(*source, selection_); });
        } else {
          prompts_.tell({reopens_ ? failure : "The levels are those of the first frame: " + failure});
        }
        editor_.controls().document.reading.selection = input_.selection();
      });
}

}  // namespace ks::app

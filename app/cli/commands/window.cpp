#include <fmt/core.h>

#include "app/cli/commands/commands.h"
#include "app/cli/startup.h"
#include "io/file/output_plan.h"
#include "io/file/paths.h"
#include "io/results/result_writer.h"

namespace ks::app {
namespace {

void save_screenshot(const Arguments& arguments) {
  if (io::extension_of(arguments.screenshot) != ".png") {
    throw UsageError(
        fmt::format("{}: a screenshot is a PNG; end its name in .png", arguments.screenshot.string()));
  }
  io::OutputPlan plan({arguments.screenshot}, arguments.inputs());
  io::OutputFile& file = plan.open(arguments.screenshot);
  const std::unique_ptr<Application> application = open_window(arguments);
  application->window().input().ignore_events();  // the picture must not depend on where the mouse lies
  application->settle_paused();

  const ui::Scene& scene = application->session().scene();
  if (scene.notice && scene.notice->is_error) throw Error(scene.notice->text);
  if (scene.question) throw Error(scene.question->text);
  if (application->finished() || !scene.shown || !scene.file)
    throw Error("the window was closed before its result was there");
  if (!scene.shown->problem.empty())
    throw Error(fmt::format("{}: {}", scene.file->path.string(), scene.shown->problem));
  plan.protect(scene.file->path);
  plan.protect(scene.controls.document.reference.file);
  application->draw_unswapped();
  io::write_picture(file, application->window().screenshot());
  plan.commit();
}

}  // namespace

void window_command(const Arguments& arguments) {
  if (!arguments.screenshot.empty()) {
    save_screenshot(arguments);
    return;
  }
  const std::unique_ptr<Application> application = open_window(arguments);
  while (!application->finished()) application->step();
}

}  // namespace ks::app

#include <fmt/core.h>

#include "app/cli/commands/commands.h"
#include "app/cli/startup.h"
#include "io/file/output_plan.h"
#include "io/file/paths.h"
#include "io/results/figure_writer.h"
#include "io/results/result_writer.h"

namespace ks::app {
namespace {

void check_capture_flags(const Arguments& arguments) {
  if (!arguments.screenshot.empty() && io::extension_of(arguments.screenshot) != ".png") {
    throw UsageError(
        fmt::format("{}: a screenshot is a PNG; end its name in .png", arguments.screenshot.string()));
  }
  if (arguments.figure.empty()) {
    if (arguments.figure_of || arguments.figure_width > 0 || arguments.figure_is_light)
      throw UsageError(
          "--figure-of, --figure-width and --figure-theme apply only with --figure; add that, or leave them "
          "out");
  } else if (const std::string extension = io::extension_of(arguments.figure);
             extension != ".png" && extension != ".svg") {
    throw UsageError(fmt::format("{}: a figure is a PNG or an SVG; end its name in .png or .svg",
                                 arguments.figure.string()));
  }
}

// Waits for the result, and returns the file that it is of.
ui::OpenedFile await_result(Application& application) {
  application.settle_paused();
  const ui::Scene& scene = application.session().scene();
  if (scene.notice && scene.notice->is_error) throw Error(scene.notice->text);
  if (scene.question) throw Error(scene.question->text);
  if (application.finished() || !scene.shown || !scene.file)
    throw Error("the window was closed before its result was there");
  if (!scene.shown->problem.empty())
    throw Error(fmt::format("{}: {}", scene.file->path.string(), scene.shown->problem));
  return *scene.file;
}

// Without --figure-of, a workspace's sweep takes the pictures' place, as it does in the window.
Figure draw_asked_figure(Application& application, const Arguments& arguments) {
  const ui::Scene& scene = application.session().scene();
  ui::FigureOptions options{
      .of = arguments.figure_of.value_or(scene.controls.view.swept_field.empty() ? ui::FigureOf::pictures
                                                                                 : ui::FigureOf::sweep),
      .light = arguments.figure_is_light.value_or(true),
      .as_shapes = io::extension_of(arguments.figure) == ".svg"};
  if (arguments.figure_width > 0) options.width = arguments.figure_width;
  ui::Controls controls = scene.controls;
  ui::show_for_figure(controls, options.of, controls.view.viewport.picture);
  application.apply(ui::SetControls{controls});
  await_result(application);
  return application.gui().figure(scene, options);
}

void capture_window(const Arguments& arguments) {
  io::OutputPlan plan({arguments.screenshot, arguments.figure}, arguments.inputs());
  io::OutputFile* screenshot = plan.open_if_named(arguments.screenshot);
  io::OutputFile* figure = plan.open_if_named(arguments.figure);
  const std::unique_ptr<Application> application = open_window(arguments);
  application->window().input().ignore_events();  // the picture must not depend on where the mouse lies
  plan.protect(await_result(*application).path);
  plan.protect(application->session().scene().controls.document.reference.file);
  if (screenshot != nullptr) {
    application->draw_unswapped();
    io::write_picture(*screenshot, application->window().screenshot());
  }
  if (figure != nullptr) figure->write(io::encode_figure(draw_asked_figure(*application, arguments)));
  plan.commit();
}

}  // namespace

void window_command(const Arguments& arguments) {
  check_capture_flags(arguments);
  if (arguments.captures_window()) {
    capture_window(arguments);
    return;
  }
  const std::unique_ptr<Application> application = open_window(arguments);
  while (!application->finished()) application->step();
}

}  // namespace ks::app

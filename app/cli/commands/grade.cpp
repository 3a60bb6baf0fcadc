#include <fmt/core.h>

#include "app/cli/commands/commands.h"
#include "app/cli/progress.h"
#include "engine/kernels/grader.h"
#include "engine/run/runner.h"
#include "io/file/input_file.h"
#include "io/file/output_plan.h"
#include "io/file/paths.h"
#include "io/formats/csv.h"
#include "io/kernels/kernel_files.h"
#include "io/source/open_source.h"
#include "io/workspace/assets.h"
#include "io/workspace/exercise_file.h"

namespace ks::app {
namespace {

using workbench::Verdict;

std::filesystem::path exercise_named(const std::filesystem::path& given) {
  std::error_code missing;
  const std::filesystem::path bundled = (io::exercises_folder() / given) += io::exercise_extension;
  return !std::filesystem::is_regular_file(given, missing) && !given.has_parent_path() &&
                 std::filesystem::exists(bundled, missing)
             ? bundled
             : given;
}

Verdict verdict_on(const engine::Grader& grader, const std::filesystem::path& answer) {
  KernelFile file;
  try {
    file = io::read_kernel(answer);
  } catch (const Error& error) {
    return grader.refusal(error.what());
  }
  return grader.judge(file);
}

// The first three checks are 1 or 0, and the costs are numbers. The reason is that of the first check that
// fails, except that an error goes before the wrong picture that it causes.
std::string marks_row(const std::string& name, const Verdict& verdict) {
  constexpr std::size_t plain_checks = 3;
  std::string row = fmt::format("{},{:d}", io::csv_text(name), verdict.passed());
  for (std::size_t i = 0; i < verdict.checks.size(); ++i) {
    const Verdict::Check& check = verdict.checks[i];
    row += ',';
    if (i < plain_checks) row += check.passed ? '1' : '0';
    if (check.value) row += fmt::format("{:.4g}", *check.value);
  }
  auto failed = std::ranges::find(verdict.checks, false, &Verdict::Check::passed);
  if (const auto errors = verdict.checks.begin() + plain_checks - 1; !errors->detail.empty()) failed = errors;
  return fmt::format("{},{}\n", row, failed == verdict.checks.end() ? "" : io::csv_text(failed->detail));
}

}  // namespace

void grade_command(const Arguments& arguments) {
  const std::filesystem::path path = exercise_named(arguments.exercise);
  const workbench::Exercise exercise = io::read_exercise(path, *arguments.operations);
  const std::vector<std::string> answers = io::kernels_below(arguments.input);
  if (answers.empty())
    throw Error(fmt::format("{}: there is no .cu file in or below this folder; check the path",
                            arguments.input.string()));
  io::OutputPlan plan({arguments.output}, {path, exercise.picture});
  for (const std::string& answer : answers) plan.protect(arguments.input / answer);
  if (io::extension_of(arguments.output) == io::kernel_extension)
    throw UsageError(fmt::format("{}: the marks are a table; use .csv", arguments.output.string()));
  io::OutputFile& marks = plan.open(arguments.output);

  BufferPool pool;
  const Buffer picture = io::open_source(exercise.picture)->read(0, Colour::as_stored, pool);
  const engine::Grader grader = io::naming_file(
      path, [&] { return engine::Grader(exercise, picture, engine::thread_count(arguments.threads)); });
  marks.write("filename,passed");
  for (const Verdict::Check& check : grader.refusal("").checks) marks.write("," + check.name);
  marks.write(",reason\n");
  Progress progress(answers.size(), "answers");
  std::size_t passed = 0;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    const Verdict verdict = verdict_on(grader, arguments.input / answers[i]);
    marks.write(marks_row(answers[i], verdict));
    passed += verdict.passed() ? 1 : 0;
    progress.show(i + 1);
  }
  progress.clear();
  plan.commit();
  print_problem(fmt::format("{}: {} of {} answers pass", arguments.output.string(), passed, answers.size()));
}

}  // namespace ks::app

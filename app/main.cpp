#include <cstdio>

#include "app/cli/commands/commands.h"
#include "core/base/error.h"
#include "engine/run/variants.h"
#include "platform/process.h"

namespace {

using namespace ks::app;

void run(const Arguments& arguments) {
  switch (arguments.command) {
    case Command::window:
      window_command(arguments);
      break;
    case Command::process:
      process_command(arguments);
      break;
    case Command::track:
      track_command(arguments);
      break;
    case Command::run:
      run_command(arguments);
      break;
    case Command::check:
      check_command(arguments);
      break;
    case Command::bench:
      bench_command(arguments);
      break;
    case Command::kernel:
      kernel_command(arguments);
      break;
    case Command::grade:
      grade_command(arguments);
      break;
    case Command::train:
      train_command(arguments);
      break;
    case Command::classify:
      classify_command(arguments);
      break;
    case Command::info:
      info_command(arguments);
      break;
  }
  if (std::fflush(stdout) != 0) throw ks::Error("standard output cannot be written");
}

int end_with(int status, const std::string& problem) {
  print_problem(problem);
  ks::platform::show_if_no_console(problem);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  constexpr int failed = 1;
  constexpr int wrong_usage = 2;
  ks::platform::open_standard_streams();
  try {
    if (const std::optional<Arguments> arguments =
            parse_command_line(ks::platform::command_line(argc, argv), ks::engine::built_in_registry()))
      run(*arguments);
    return 0;
  } catch (const ks::UsageError& error) {
    return end_with(wrong_usage, error.what());
  } catch (const std::exception& error) {
    return end_with(failed, ks::message_of(error));
  }
}

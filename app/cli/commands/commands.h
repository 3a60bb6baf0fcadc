#pragma once

#include "app/cli/arguments.h"

// Each function runs one command, and throws Error or UsageError if it fails.
namespace ks::app {

void process_command(const Arguments& arguments);
void track_command(const Arguments& arguments);
void run_command(const Arguments& given);
void check_command(const Arguments& arguments);
void bench_command(const Arguments& arguments);
void info_command(const Arguments& arguments);
void kernel_command(const Arguments& given);
void grade_command(const Arguments& arguments);
void train_command(const Arguments& arguments);
void classify_command(const Arguments& arguments);
void window_command(const Arguments& arguments);

}  // namespace ks::app

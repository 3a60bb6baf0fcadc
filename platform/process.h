#pragma once

#include <optional>
#include <string>
#include <vector>

// This process, and the machine that it runs on.
namespace ks::platform {

// From main's own arguments, in UTF-8 and without the program's name.
std::vector<std::string> command_line(int argc, const char* const* argv);
// Call it first in main. It connects the standard streams to the console that started the program, if any.
void open_standard_streams();
// Shows the message in a box if standard error leads nowhere, as after a double-click on Windows.
void show_if_no_console(const std::string& message);

std::optional<std::string> environment(const char* variable);
bool stderr_is_terminal();
int process_id();

// Of all threads together.
double processor_milliseconds();
// The loading of shared libraries counts too. It may be up to 10 ms too long. Nothing if the system does not
// say.
std::optional<double> milliseconds_since_start();

// Asks for huge pages behind a block that will be filled, which spares most of its page faults.
void prefer_huge_pages(void* block, std::size_t bytes);

std::string cpu_model_name();

}  // namespace ks::platform

#pragma once

#include "ui/model/scene.h"

namespace ks::ui {

// The shell commands that give the shown result. A chain becomes one command a stage, joined by lossless
// files.
std::string command_line_for(const Scene& scene);

}  // namespace ks::ui

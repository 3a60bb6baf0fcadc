#pragma once

#include "app/session/autosave.h"
#include "app/session/editor.h"
#include "app/session/open_input.h"

namespace ks::app {

// Makes freshly read files (input, workspace, points and reference) the user's present work.
void take_in_work(const OpenedFiles& files, Editor& editor, OpenInput& input, Autosave& autosave);

}  // namespace ks::app

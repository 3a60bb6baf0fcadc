#pragma once

#include "ui/panels/panels.h"

// What a file is wanted for, and what is done with it, in whichever dialog it is chosen.
namespace ks::ui {

inline constexpr std::string_view picture_files =
    ".png .jpg .jpeg .bmp .gif .pgm .ppm .tif .tiff .dcm .webp .heic .heif .avif .tga .nii .gz .avi .mp4 "
    ".m4v .mov .mkv .webm .mpg .mpeg .wmv .ts .y4m ";

struct Purpose {
  std::string title;
  std::string_view extensions;  // each followed by a space; empty for any file
  const char* new_name;         // for saving; null for opening
};

Purpose purpose_of(const BrowseFor& what);
bool suits(const Purpose& purpose, const std::filesystem::path& file);
bool takes_folder(const BrowseFor& what);
// Where a dialog begins. Empty if there is no better place than any other.
std::filesystem::path folder_to_browse(const Browser& browser, const Scene& scene);

// Opens or saves the file for the browser's purpose, or else returns why the user must choose again.
std::string take_file(Context& context, std::filesystem::path path);
// Asks for the browser's purpose with the system's own dialog, and waits.
void use_system_dialog(Context& context);

}  // namespace ks::ui

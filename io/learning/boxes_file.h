#pragma once

#include "core/learning/examples.h"
#include "io/file/output_file.h"

// Tables of boxes. Their file names are paths from the table's folder.
namespace ks::io {

// Whether the file is a table with the columns of boxes.
bool holds_boxes(const std::filesystem::path& path);
// A row with a file name and no numbers names a picture without objects. Errors name the file and the line.
Examples read_boxes(const std::filesystem::path& path);
void write_boxes(OutputFile& file, const Examples& examples);

inline constexpr std::string_view detections_header = "filename,frame,x,y,width,height,score\n";
std::string detection_rows(std::string_view name, int frame, const std::vector<Detection>& found);

}  // namespace ks::io

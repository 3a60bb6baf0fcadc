#pragma once

#include "core/results/result.h"
#include "io/file/output_file.h"

namespace ks::io {

// Throws UsageError unless the extension is one that this kind of result can be written as.
// Clips are among them, and are VideoWriter's to write.
void check_result_extension(const ResultKind& kind, const std::filesystem::path& path);

// Writes the picture, the values or the table, by the file's extension. The result is on the host.
void write_result(OutputFile& file, const Result& result, Size input);
// Gives `write` the bytes that such a file would get.
void encode_result(const std::filesystem::path& path, const Result& result, Size input,
                   const Kind::WriteText& write);

// A host buffer as .npy: rows, columns, and channels if there are several.
void write_values(OutputFile& file, const Buffer& values);

// The numbers behind the result's plot, as CSV.
void write_table(OutputFile& file, const Result& result);

// Writes JPEG if the extension says so, or else PNG.
void write_picture(OutputFile& file, const Buffer& picture);

}  // namespace ks::io

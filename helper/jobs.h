#pragma once

#include <cstdio>
#include <string>
#include <string_view>

// The kinds of job that the helper does. Each answers one request, and throws if it cannot.
namespace ks::helper {

// With a file, whose size is the request, it reads the header. Otherwise it decompresses a frame. See
// io/messages/.
std::string answer_dicom(std::string_view request, std::FILE* file);

// Describes or decodes one image of a HEIC or an AVIF file.
std::string answer_heif(std::string_view request, std::FILE* file);
// The requests are those of workbench/messages.
std::string answer_compiler(std::string_view request, std::FILE* file);
std::string answer_gpu(std::string_view request, std::FILE* file);

}  // namespace ks::helper

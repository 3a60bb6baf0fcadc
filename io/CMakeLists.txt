pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
find_package(nlohmann_json REQUIRED)

add_library(ks_io STATIC
  benchmark_file.cpp
  csv.cpp
  image_reader.cpp
  input_file.cpp
  open_source.cpp
  orientation.cpp
  output_file.cpp
  result_writer.cpp
  start_points.cpp
  text_file.cpp
  timings_writer.cpp
  tracks_writer.cpp
  video/decoder.cpp
  video/demuxer.cpp
  video/frame_converter.cpp
  video/frame_index.cpp
  video/video_source.cpp)
target_link_libraries(ks_io PUBLIC ks_core PRIVATE PkgConfig::ffmpeg PkgConfig::stb PkgConfig::exif
                                                  nlohmann_json::nlohmann_json)

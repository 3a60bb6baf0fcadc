pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
find_package(nlohmann_json REQUIRED)

ks_find_sources(sources .)
add_library(ks_io STATIC ${sources})
target_link_libraries(ks_io PUBLIC ks_core PRIVATE PkgConfig::ffmpeg PkgConfig::stb PkgConfig::exif
                                                  nlohmann_json::nlohmann_json)

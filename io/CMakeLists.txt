pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(exif REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(tiff REQUIRED IMPORTED_TARGET libtiff-4>=4.5)
find_package(nlohmann_json REQUIRED)

# GDCM's own CMake package complains of every tool and language binding that is not installed.
find_path(GDCM_HEADERS gdcmReader.h PATH_SUFFIXES gdcm-3.2 gdcm-3.0 gdcm REQUIRED)
foreach(part MSFF DSED Common)
  find_library(GDCM_${part} gdcm${part} REQUIRED)
  list(APPEND gdcm ${GDCM_${part}})
endforeach()

ks_find_sources(sources .)
ks_library(ks_io ${sources})
set_source_files_properties(dicom/gdcm.cpp PROPERTIES COMPILE_OPTIONS "-isystem;${GDCM_HEADERS}")
target_link_libraries(ks_io PUBLIC ks_core PRIVATE PkgConfig::ffmpeg PkgConfig::stb PkgConfig::exif PkgConfig::tiff
                                                  ${gdcm} nlohmann_json::nlohmann_json)

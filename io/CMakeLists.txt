pkg_check_modules(ffmpeg REQUIRED IMPORTED_TARGET libavformat libavcodec libavutil libswscale)
pkg_check_modules(pictures REQUIRED IMPORTED_TARGET stb spng libdeflate libjpeg libturbojpeg libexif libtiff-4>=4.5)
pkg_check_modules(formats REQUIRED IMPORTED_TARGET zlib libzip pugixml libutf8proc)
# libnifti's own CMake package names programs that Debian packs apart.
find_path(NIFTI_HEADERS nifti2_io.h PATH_SUFFIXES nifti REQUIRED)
find_library(NIFTI_LIBRARY nifti2 REQUIRED)
find_package(nlohmann_json REQUIRED)

# The helper program links this too.
ks_find_sources(message_sources messages)
ks_library(ks_messages ${message_sources})
target_link_libraries(ks_messages PUBLIC ks_core)

ks_find_sources(workspace_sources workspace)
ks_library(ks_workspace_io ${workspace_sources})
target_compile_options(ks_workspace_io PRIVATE ${ks_light_optimisation})
target_link_libraries(ks_workspace_io PUBLIC ks_io PRIVATE nlohmann_json::nlohmann_json)

ks_find_sources(sources .)
list(REMOVE_ITEM sources ${message_sources} ${workspace_sources})
ks_library(ks_io ${sources})
target_include_directories(ks_io SYSTEM PRIVATE ${NIFTI_HEADERS})
target_link_libraries(ks_io PUBLIC ks_core ks_workbench PRIVATE PkgConfig::ffmpeg PkgConfig::pictures PkgConfig::formats
                                                  ${NIFTI_LIBRARY} ks_messages nlohmann_json::nlohmann_json)

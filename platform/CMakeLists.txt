# Each system has a folder that implements the headers here.
find_package(Fontconfig REQUIRED)
ks_find_sources(sources posix)
# As a unit of its own, it leaves the helper program free of fontconfig.
set_source_files_properties(${CMAKE_CURRENT_SOURCE_DIR}/posix/fonts.cpp PROPERTIES UNITY_GROUP UnifiedSource_fonts)
ks_library(ks_platform ${sources})
target_compile_definitions(ks_platform PRIVATE KS_VERSION="${PROJECT_VERSION}")
target_link_libraries(ks_platform PUBLIC ks_options fmt::fmt Threads::Threads PRIVATE Fontconfig::Fontconfig ${CMAKE_DL_LIBS})

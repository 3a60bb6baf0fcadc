# It must not link ks_io, and so FFmpeg: it is to load libraries whose licences do not go with the GPL.
ks_find_sources(sources .)
add_executable(kernelscope-helper ${sources})
ks_compile_quickly(kernelscope-helper)
target_include_directories(kernelscope-helper SYSTEM PRIVATE ${GDCM_HEADERS} ${libheif_INCLUDE_DIRS})
# NVRTC is loaded at run time, from here unless scripts/start has installed its own.
find_library(NVRTC_LIBRARY nvrtc HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
get_filename_component(toolkit_libraries ${NVRTC_LIBRARY} DIRECTORY)
set(KERNELSCOPE_TOOLKIT_LIBRARIES "${toolkit_libraries}" CACHE INTERNAL "Where the CUDA toolkit keeps NVRTC")
target_compile_definitions(kernelscope-helper PRIVATE KS_TOOLKIT_LIBRARIES="${KERNELSCOPE_TOOLKIT_LIBRARIES}")
target_link_libraries(kernelscope-helper PRIVATE ks_messages ${GDCM_LIBRARIES} $<$<BOOL:${WIN32}>:ws2_32>)
set_target_properties(kernelscope-helper PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

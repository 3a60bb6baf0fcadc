# How the assembler enters read-only data, and returns to the code.
if(WIN32)
  set(ks_begin_data ".section .rdata")
  set(ks_end_data ".text")
else()
  set(ks_begin_data ".pushsection .rodata")
  set(ks_end_data ".popsection")
endif()

# Links a file into a target as `std::string_view ks::embedded::NAME()`.
function(ks_embed target name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS ${file})
  target_sources(${target} PRIVATE ${source})
endfunction()

# Links the C++ and CUDA files under some of the project's folders into a target, as
# `std::string_view ks::embedded::NAME(std::string_view path)`. A path that is not among them gives no text.
function(ks_embed_sources target name)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  list(FILTER files INCLUDE REGEX "\\.(h|cpp|cu|cuh)$")
  set(entries)
  foreach(file ${files})
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${file})
    string(APPEND entries "    \".asciz \\\"${path}\\\"\\n.incbin \\\"${file}\\\"\\n.byte 0\\n\"\n")
  endforeach()
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded_sources.cpp.in ${source} @ONLY)
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${files}")
  target_sources(${target} PRIVATE ${source})
endfunction()

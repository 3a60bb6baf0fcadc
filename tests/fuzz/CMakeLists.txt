file(GLOB targets CONFIGURE_DEPENDS *.cpp)
if(NOT KERNELSCOPE_FUZZ)
  # The targets are only compiled, so that they keep up with the code and are linted. In their one unit, the
  # unique ID renames each file's `fuzz`.
  add_library(fuzz_targets OBJECT ${targets})
  ks_compile_quickly(fuzz_targets)
  set_source_files_properties(${targets} PROPERTIES UNITY_GROUP UnifiedSource_fuzz)
  set_target_properties(fuzz_targets PROPERTIES UNITY_BUILD_UNIQUE_ID fuzz UNITY_BUILD_CODE_BEFORE_INCLUDE
    "#include <string_view>\nnamespace ks::test { void fuzz(std::string_view bytes); }\n// NOLINTNEXTLINE(bugprone-suspicious-include)")
  target_compile_options(fuzz_targets PRIVATE ${ks_light_optimisation})
  target_link_libraries(fuzz_targets PRIVATE ks_workspace_io)
  return()
endif()

foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  # DICOM and HEIC are read by the helper, which must lie beside the target.
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(fuzz_${name} PRIVATE ks_workspace_io)
  target_precompile_headers(fuzz_${name} REUSE_FROM ks_precompiled)
endforeach()

# The program looks for its assets beside itself or in ../share/kernelscope, so these folders are not configurable.
if(WIN32)
  include(windows/resources.cmake)
  set(manual manual)
  set(licences licences)
  install(TARGETS kernelscope kernelscope-console kernelscope-helper DESTINATION .)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets DESTINATION .)
else()
  set(manual share/doc/kernelscope)
  set(licences ${manual}/licences)
  install(TARGETS kernelscope kernelscope-helper DESTINATION bin)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/ DESTINATION share/kernelscope)
  install(FILES kernelscope.desktop DESTINATION share/applications)
  install(FILES kernelscope.svg DESTINATION share/icons/hicolor/scalable/apps)
  install(FILES kernelscope.xml DESTINATION share/mime/packages)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${manual} RENAME copyright)
endif()
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual})

# The workbench must still work once the checkout is gone. This folder is empty where a CUDA toolkit has NVRTC.
install(CODE "
  file(GLOB_RECURSE nvrtc [[${PROJECT_BINARY_DIR}/nvrtc/lib/*/libnvrtc*.so.*]] [[${PROJECT_BINARY_DIR}/nvrtc/lib/*/License.txt]])
  list(FILTER nvrtc EXCLUDE REGEX [[\\.alt\\.so]])
  if(nvrtc)
    file(INSTALL \${nvrtc} DESTINATION \${CMAKE_INSTALL_PREFIX}/lib/kernelscope/nvrtc)
  endif()")

# The packages whose code or data are inside the program.
foreach(package fonts-inter fonts-jetbrains-mono libcli11-dev libimgui-dev nlohmann-json3-dev python3-glad)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  install(FILES ${licence} DESTINATION ${licences} RENAME ${package}.txt OPTIONAL)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME kernelscope)
set(CPACK_PACKAGE_CONTACT "The KernelScope authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "See image kernels work")
set(CPACK_PACKAGE_DESCRIPTION "Runs blur, histogram equalization, LBP, HOG and heart-wall tracking on the CPU
or in CUDA, and shows how each result comes about.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
string(REGEX MATCH "^[0-9]+" avdevice_major ${libavdevice_VERSION})
# These are opened or started at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libfontconfig1, libgl1, libheif1, liblinear4, libavdevice${avdevice_major}, xclip")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)

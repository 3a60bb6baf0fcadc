# The program looks for its assets in ../share/kernelscope, so these folders are not configurable.
install(TARGETS kernelscope kernelscope-helper DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets/ DESTINATION share/kernelscope)
install(FILES kernelscope.desktop DESTINATION share/applications)
install(FILES kernelscope.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES kernelscope.xml DESTINATION share/mime/packages)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/kernelscope RENAME copyright)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/kernelscope)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/kernelscope)

# The packages whose code or data are inside the program.
foreach(package fonts-inter fonts-jetbrains-mono libcli11-dev libimgui-dev nlohmann-json3-dev python3-glad)
  file(REAL_PATH /usr/share/doc/${package}/copyright licence)
  install(FILES ${licence} DESTINATION share/doc/kernelscope/licences RENAME ${package} OPTIONAL)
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
pkg_check_modules(avdevice REQUIRED libavdevice)
string(REGEX MATCH "^[0-9]+" avdevice_major ${avdevice_VERSION})
# These are opened or started at run time, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libheif1, liblinear4, libavdevice${avdevice_major}, xclip")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)

# Builds one of the libraries whose sources bring no build for both systems: -DLIBRARY=NAME -DSOURCE=FOLDER.
cmake_minimum_required(VERSION 3.25)
project(${LIBRARY} LANGUAGES C CXX)

# Installs a target with its headers, and describes it for pkg-config.
function(install_library target folder)
  install(TARGETS ${target})
  install(FILES ${ARGN} DESTINATION include/${folder})
  file(WRITE ${PROJECT_BINARY_DIR}/${LIBRARY}.pc "Name: ${LIBRARY}\nDescription: ${LIBRARY}\nVersion: 1\n"
       "Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${target}\nCflags: -I${CMAKE_INSTALL_PREFIX}/include/${folder}\n")
  install(FILES ${PROJECT_BINARY_DIR}/${LIBRARY}.pc DESTINATION lib/pkgconfig)
endfunction()

if(LIBRARY STREQUAL zlib)
  file(GLOB sources ${SOURCE}/*.c)
  add_library(z STATIC ${sources})
  target_compile_definitions(z PRIVATE HAVE_UNISTD_H _LARGEFILE64_SOURCE=1)
  install_library(z . ${SOURCE}/zlib.h ${SOURCE}/zconf.h)

elseif(LIBRARY STREQUAL stb)
  file(WRITE ${PROJECT_BINARY_DIR}/stb.c "#include <stb_image.h>\n#include <stb_truetype.h>\n")
  add_library(stb STATIC ${PROJECT_BINARY_DIR}/stb.c)
  target_include_directories(stb PRIVATE ${SOURCE})
  target_compile_definitions(stb PRIVATE STB_IMAGE_IMPLEMENTATION STB_TRUETYPE_IMPLEMENTATION)
  target_compile_options(stb PRIVATE -fwrapv) # stb_image relies on it
  install_library(stb stb ${SOURCE}/stb_image.h ${SOURCE}/stb_truetype.h)

elseif(LIBRARY STREQUAL imgui)
  file(GLOB sources ${SOURCE}/*.cpp ${SOURCE}/misc/cpp/*.cpp)
  file(GLOB headers ${SOURCE}/*.h ${SOURCE}/misc/cpp/*.h)
  file(GLOB backends ${SOURCE}/backends/imgui_impl_glfw.* ${SOURCE}/backends/imgui_impl_opengl3.*)
  add_library(imgui STATIC ${sources} ${backends})
  target_include_directories(imgui PRIVATE ${SOURCE} ${CMAKE_INSTALL_PREFIX}/include)
  target_compile_definitions(imgui PRIVATE GLFW_INCLUDE_NONE)
  install_library(imgui imgui ${headers})
  list(FILTER backends INCLUDE REGEX "\\.h$")
  install(FILES ${backends} DESTINATION include/imgui/backends)

elseif(LIBRARY STREQUAL linear)
  add_library(linear SHARED ${SOURCE}/linear.cpp ${SOURCE}/tron.cpp blas.c)
  set_target_properties(linear PROPERTIES SOVERSION 4) # as Debian numbers it
  install_library(linear . ${SOURCE}/linear.h)
endif()

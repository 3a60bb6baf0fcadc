set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${KERNELSCOPE_GLAD_PYTHON} -m glad --quiet --reproducible --api gl:core=3.3 --extensions= --out-path ${glad} c
  VERBATIM)
add_library(ks_glad STATIC ${glad}/src/gl.c)
target_include_directories(ks_glad SYSTEM PUBLIC ${glad}/include)

ks_find_sources(sources .)
ks_library(ks_ui ${sources})
ks_embed(ks_ui regular_font ${KERNELSCOPE_FONT})
ks_embed(ks_ui bold_font ${KERNELSCOPE_BOLD_FONT})
ks_embed(ks_ui code_font ${KERNELSCOPE_CODE_FONT})
ks_embed(ks_ui cover_shader ${PROJECT_SOURCE_DIR}/shaders/cover.vert)
ks_embed(ks_ui picture_shader ${PROJECT_SOURCE_DIR}/shaders/picture.frag)
ks_embed(ks_ui glyphs_shader ${PROJECT_SOURCE_DIR}/shaders/glyphs.frag)
target_compile_options(ks_ui PRIVATE ${ks_light_optimisation})
target_compile_definitions(ks_ui PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(ks_ui PUBLIC ks_core PRIVATE ks_glad ks_imgui glfw ${CMAKE_DL_LIBS})

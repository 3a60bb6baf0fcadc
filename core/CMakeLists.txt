find_package(fmt REQUIRED)

add_library(ks_core STATIC
  buffer.cpp
  buffer_pool.cpp
  colours.cpp
  difference.cpp
  field.cpp
  operation.cpp
  operation_list.cpp
  operations/blur.cpp
  operations/equalize.cpp
  operations/hog.cpp
  operations/hog_votes.cpp
  operations/lbp.cpp
  operations/robust/start.cpp
  operations/track.cpp
  painter.cpp
  result.cpp
  shape.cpp
  timing.cpp
  tracks.cpp)
target_link_libraries(ks_core PUBLIC ks_options fmt::fmt Threads::Threads)

# Each system has a folder that implements the headers here.
ks_find_sources(sources posix)
ks_library(ks_platform ${sources})
target_link_libraries(ks_platform PUBLIC ks_options fmt::fmt Threads::Threads)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(shared STATIC ${sources})
target_link_libraries(shared PUBLIC wire Threads::Threads m rt)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(shared_objects OBJECT ${sources})
target_link_libraries(shared_objects PUBLIC wire)
add_library(shared STATIC $<TARGET_OBJECTS:shared_objects>)
target_link_libraries(shared PUBLIC wire Threads::Threads m)

set(playbook ${PROJECT_SOURCE_DIR}/deploy/playbook.json)
set_source_files_properties(config/playbook.c PROPERTIES
  OBJECT_DEPENDS ${playbook} COMPILE_DEFINITIONS PLAYBOOK_FILE="${playbook}")

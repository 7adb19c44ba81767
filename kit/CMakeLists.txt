# The C library is static, so that a program keeps the frame layouts it was compiled with, and is
# refused, not misread, when those change.
add_library(kit STATIC kit.c $<TARGET_OBJECTS:shared_objects>)
target_link_libraries(kit PUBLIC wire Threads::Threads m)
set_target_properties(kit PROPERTIES OUTPUT_NAME dugout)

# Python reads the layouts from its library at import, so it follows any change.
set(python_dir lib/python3/dist-packages/dugout)
add_library(binding MODULE kit.c)
target_link_libraries(binding PRIVATE shared)
foreach(symbol time_to_reach intercept_earliest ball_after debug_line)
  target_link_options(binding PRIVATE LINKER:--undefined=${symbol})
endforeach()
set_target_properties(binding PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${python_dir})
file(GLOB python CONFIGURE_DEPENDS python/dugout/*.py python/dugout/py.typed)
foreach(file ${python})
  get_filename_component(name ${file} NAME)
  configure_file(${file} ${PROJECT_BINARY_DIR}/${python_dir}/${name} COPYONLY)
endforeach()
add_dependencies(programs kit binding)

configure_file(dugout.pc.in dugout.pc @ONLY)
install(TARGETS kit DESTINATION lib/dugout)
install(TARGETS binding DESTINATION ${python_dir})
install(FILES ${python} DESTINATION ${python_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dugout.pc DESTINATION lib/pkgconfig)
install(FILES dugout.h DESTINATION include/dugout)
install(DIRECTORY ../schemas DESTINATION include/dugout
  FILES_MATCHING PATTERN *.h PATTERN *.def PATTERN proto EXCLUDE)
install(DIRECTORY ../libshared/math ../libshared/physics ../libshared/debug
  DESTINATION include/dugout/libshared FILES_MATCHING PATTERN *.h)
foreach(header base/time.h league/field.h league/referee.h strategy/strategy.h)
  get_filename_component(folder ${header} DIRECTORY)
  install(FILES ../libshared/${header} DESTINATION include/dugout/libshared/${folder})
endforeach()
install(DIRECTORY examples DESTINATION share/dugout USE_SOURCE_PERMISSIONS)

add_executable(example-chaser examples/chaser.c)
target_include_directories(example-chaser PRIVATE .)
target_link_libraries(example-chaser PRIVATE kit)

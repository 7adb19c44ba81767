# A folder's steps are a library, which the command and the tests link too; main.c is its process.
function(add_service name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC shared)
  add_executable(dugout-${name} ${name}/main.c)
  target_link_libraries(dugout-${name} PRIVATE ${name})
  add_dependencies(programs dugout-${name})
  set_target_properties(dugout-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/dugout)
endfunction()

add_custom_target(programs)
set(services vision referee world strategy planner radio telemetry recorder console simulator)
foreach(name ${services} cli)
  add_service(${name})
endforeach()

target_link_libraries(cli PUBLIC ${services})
list(TRANSFORM services PREPEND dugout- OUTPUT_VARIABLE service_programs)
add_executable(dugout-replay cli/replay/main.c)
target_link_libraries(dugout-replay PRIVATE cli)
add_dependencies(dugout-cli dugout-replay)
set_target_properties(dugout-replay PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/dugout)
install(TARGETS ${service_programs} dugout-replay DESTINATION libexec/dugout)
install(TARGETS dugout-cli DESTINATION bin)
set_target_properties(dugout-cli PROPERTIES
  OUTPUT_NAME dugout RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  add_library(kernels_avx2 OBJECT planner/search/kernels.c)
  target_compile_options(kernels_avx2 PRIVATE -mavx2 -DBUILD_FOR_AVX2)
  target_sources(planner PRIVATE $<TARGET_OBJECTS:kernels_avx2>)
endif()

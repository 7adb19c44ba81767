file(GLOB sources CONFIGURE_DEPENDS support/*.c)
add_library(support STATIC ${sources})
target_link_libraries(support PUBLIC cli)
target_compile_definitions(support PUBLIC
  BUILD_DIR="${PROJECT_BINARY_DIR}" SOURCE_DIR="${PROJECT_SOURCE_DIR}")

file(GLOB sources CONFIGURE_DEPENDS bench/*.c)
add_executable(dugout-bench ${sources})
target_link_libraries(dugout-bench PRIVATE support)
add_dependencies(dugout-bench programs example-chaser)
set_target_properties(dugout-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# One program for each test_*.c, which defines add_tests().
pkg_check_modules(CHECK IMPORTED_TARGET check)
if(NOT CHECK_FOUND)
  message(STATUS "Check is not installed, so the tests are not built")
  return()
endif()
add_library(runner OBJECT runner.c)
target_link_libraries(runner PUBLIC support PkgConfig::CHECK)

foreach(kind unit system)
  file(GLOB tests CONFIGURE_DEPENDS ${kind}/test_*.c)
  foreach(source ${tests})
    get_filename_component(stem ${source} NAME_WE)
    string(REPLACE "test_" "${kind}_" name ${stem})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE runner)
    # Check's assertions on floats promote them, and those without a message use a GNU extension.
    target_compile_options(${name} PRIVATE -Wno-double-promotion -Wno-pedantic)
    if(NOT name STREQUAL system_units)
      add_test(NAME ${name} COMMAND ${name})
      set_tests_properties(${name} PROPERTIES LABELS ${kind} TIMEOUT 300)
    endif()
  endforeach()
endforeach()

# One program for each fuzz_*.c: a fuzzer, or else a quick test.
add_library(fuzz_with_libfuzzer OBJECT fuzz/libfuzzer.c)
add_library(fuzz_quickly OBJECT fuzz/quick.c)
target_compile_options(fuzz_quickly PRIVATE -Wno-pedantic)
file(GLOB sources CONFIGURE_DEPENDS fuzz/fuzz_*.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  if(DUGOUT_FUZZ)
    target_link_libraries(${name} PRIVATE fuzz_with_libfuzzer support -fsanitize=fuzzer)
  else()
    target_link_libraries(${name} PRIVATE fuzz_quickly runner)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 120)
  endif()
endforeach()

# A planner that crashes on a marked intent, for the test of what happens then.
add_executable(poisoned-planner system/poisoned_planner.c ${PROJECT_SOURCE_DIR}/services/planner/main.c)
target_link_libraries(poisoned-planner PRIVATE planner)
target_link_options(poisoned-planner PRIVATE LINKER:--wrap=planner_step)

add_executable(guest-strategy system/guest_strategy.c)
target_link_libraries(guest-strategy PRIVATE kit)

# These run again under the shipped user units and a real systemd, where the machine allows it.
foreach(name faults swap units)
  add_test(NAME systemd_${name}
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system/with-systemd.sh ${PROJECT_BINARY_DIR} $<TARGET_FILE:system_${name}>)
  set_tests_properties(systemd_${name} PROPERTIES
    LABELS system TIMEOUT 300 SKIP_RETURN_CODE 77 RESOURCE_LOCK install)
endforeach()

# Neither Python nor a program built outside the checkout can load sanitized code.
if(NOT DUGOUT_SANITIZE)
  add_test(NAME outside_kit COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system/kit.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(outside_kit PROPERTIES LABELS outside TIMEOUT 120 RESOURCE_LOCK install)
  # A kick of 0.5 m/s stops short of the goal, so the search must go the other way.
  add_test(NAME outside_tune COMMAND ${PROJECT_SOURCE_DIR}/scripts/tune --dugout $<TARGET_FILE:dugout-cli>
    --drill shot --rounds 1 --trials 8 robot.max_kick_speed=3:2.5)
  set_tests_properties(outside_tune PROPERTIES LABELS outside PASS_REGULAR_EXPRESSION "max_kick_speed=5.5:")
endif()
add_test(NAME browser COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/system/browser.py $<TARGET_FILE:dugout-cli>)
set_tests_properties(browser PROPERTIES LABELS system TIMEOUT 300 SKIP_RETURN_CODE 77 PROCESSORS 2)

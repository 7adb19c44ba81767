if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Dugout needs GCC 16, and ${CMAKE_C_COMPILER} is ${CMAKE_C_COMPILER_VERSION}: "
                      "delete ${PROJECT_BINARY_DIR}, and set CC to a newer one")
endif()

set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
# Asserts stay in: a process that stops is restarted, and one that carries on corrupt is not.
set(CMAKE_C_FLAGS_RELEASE "-O2 -g")

add_compile_definitions(_GNU_SOURCE DUGOUT_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})
include_directories(SYSTEM ${PROJECT_BINARY_DIR})

add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Wformat=2 -Wundef -Wvla
  -Wstrict-prototypes -Wmissing-prototypes -Wimplicit-fallthrough
  # Leaving the rest of a struct zero is the house style.
  -Wno-missing-field-initializers
  # These let loops vectorise without changing any result. With no fused multiply-add, the vector
  # and portable paths give the same bits.
  -fopenmp-simd -fno-math-errno -fno-trapping-math -ffp-contract=off
  -fno-semantic-interposition -ffunction-sections -fdata-sections
  -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_link_options(LINKER:--gc-sections LINKER:--as-needed LINKER:-z,now)

if(DUGOUT_WERROR)
  add_compile_options(-Werror)
endif()
if(DUGOUT_FUZZ)
  # Instrumented loops do not vectorise.
  add_compile_options(-fsanitize=fuzzer-no-link -Wno-pass-failed)
endif()
if(DUGOUT_SANITIZE OR DUGOUT_FUZZ)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

cmake_minimum_required(VERSION 4.4)
project(dugout VERSION 0.4.0 LANGUAGES C)

option(DUGOUT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(DUGOUT_FUZZ "Build tests/fuzz for libFuzzer, with the sanitizers; needs clang" OFF)
option(DUGOUT_WERROR "Treat warnings as errors" OFF)

include(cmake/flags.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  libcjson libcrypto liblo libmicrohttpd libprotobuf-c libsystemd libzstd zlib)

add_subdirectory(schemas)
add_subdirectory(libshared)
add_subdirectory(services)
add_subdirectory(kit)
add_subdirectory(deploy)
enable_testing()
add_subdirectory(tests)

find_program(PROTOC_C protoc-c REQUIRED)

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} proto/*.proto)
foreach(proto ${protos})
  string(REPLACE ".proto" ".pb-c" stem ${PROJECT_BINARY_DIR}/${proto})
  add_custom_command(
    OUTPUT ${stem}.c ${stem}.h
    COMMAND ${PROTOC_C} --c_out=${PROJECT_BINARY_DIR} ${proto}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    DEPENDS ${PROJECT_SOURCE_DIR}/${proto}
    VERBATIM)
  list(APPEND generated ${stem}.c)
endforeach()

add_library(wire STATIC ${generated})
target_compile_options(wire PRIVATE -w)
target_link_libraries(wire PUBLIC PkgConfig::LIBRARIES)

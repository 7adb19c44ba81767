install(CODE "
  include(\"${CMAKE_CURRENT_SOURCE_DIR}/units.cmake\")
  get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}\" ABSOLUTE)
  install_units(system lib/systemd/system \"\${prefix}\")
  install_units(user share/systemd/user \"\${prefix}\")")
install(PROGRAMS systemd/dugout-reload DESTINATION libexec/dugout)
install(FILES sysusers.conf DESTINATION lib/sysusers.d RENAME dugout.conf)
install(FILES polkit.rules DESTINATION share/polkit-1/rules.d RENAME 50-dugout.rules)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME dugout)
configure_file(rooms.map ${PROJECT_BINARY_DIR}/share/dugout/rooms.map COPYONLY)
install(FILES rings.conf rooms.map ../schemas/proto/onboard.proto DESTINATION share/dugout)
install(DIRECTORY configs/ DESTINATION share/dugout)
install(FILES ../README.md ../CHANGELOG.md DESTINATION share/doc/dugout)
install(DIRECTORY ../docs DESTINATION share/doc/dugout)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT dugout.1
    COMMAND ${CMAKE_COMMAND} -D DUGOUT=$<TARGET_FILE:dugout-cli> -D PAGE=dugout.1
            -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake
    DEPENDS dugout-cli manual.cmake dugout.1.in
    VERBATIM)
  add_custom_target(manual ALL DEPENDS dugout.1)
  add_dependencies(programs manual)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/dugout.1 DESTINATION share/man/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)
set(CPACK_PACKAGE_CONTACT "Dugout's maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Field PC software for a RoboCup Small Size League team")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Reads the league's cameras and referee, decides, and drives up to 16 robots.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "systemd, libsystemd0")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS polkitd)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3, gcc, pkg-config, libcjson-dev")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
  ${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst ${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm)
include(CPack)

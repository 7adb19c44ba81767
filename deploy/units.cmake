# Writes the system and user units for a prefix. It runs at install time, when that is known, and
# perhaps as root, so it leaves nothing in the build folder.
set(templates ${CMAKE_CURRENT_LIST_DIR}/systemd)

function(write_unit template path)
  configure_file(${templates}/${template}.in "$ENV{DESTDIR}${path}" @ONLY NO_SOURCE_PERMISSIONS)
  set_property(GLOBAL APPEND PROPERTY units_written "${path}")
endfunction()

function(write_stage folder NAME DESCRIPTION EXTRA)
  set(RESTART always)
  set(unit dugout-${NAME})
  if(NAME STREQUAL strategy)
    # A strategy that has been replaced leaves by itself, and must stay gone.
    set(RESTART on-failure)
    set(ARGUMENTS " %i")
    string(APPEND unit @)
  endif()
  write_unit(stage.service ${folder}/${unit}.service)
endfunction()

function(install_units manager destination PREFIX)
  set(folder ${PREFIX}/${destination})
  set_property(GLOBAL PROPERTY units_written "")
  set(IDENTITY "Environment=DUGOUT_MANAGER=${manager} DUGOUT_CONFIG=%E/dugout/dugout.json")
  set(BOOT_TARGET default.target)
  if(manager STREQUAL system)
    file(READ ${templates}/system-identity.conf sandbox)
    string(APPEND IDENTITY "\n${sandbox}")
    string(STRIP "${IDENTITY}" IDENTITY)
    set(BOOT_TARGET multi-user.target)
    set(AS_MANAGER +)
    set(AS_SERVICE_USER "setpriv --reuid=dugout --regid=dugout --init-groups ")
    set(SERIAL_PORTS "\nSupplementaryGroups=dialout")
    # Not for user units: before systemd 254 their state folder is ~/.config.
    set(RECORDINGS "\nStateDirectory=dugout\nEnvironment=DUGOUT_STATE=%S/dugout")
    set(MAKE_RING_FOLDER
      "ExecStartPre=+systemd-tmpfiles --create \"${PREFIX}/share/dugout/rings.conf\"")
  endif()

  # Each stage takes its own priority, up to this limit, and runs without it if refused.
  set(realtime "LimitRTPRIO=20")
  write_stage(${folder} vision "vision: camera packets in" ${realtime})
  write_stage(${folder} referee "referee: game-controller packets in" ${realtime})
  write_stage(${folder} world "world: tracking and prediction" ${realtime})
  write_stage(${folder} planner "planner: skills, rules and paths" ${realtime})
  write_stage(${folder} radio "radio: commands out" "${realtime}${SERIAL_PORTS}")
  write_stage(${folder} telemetry "telemetry: OSC out" "Nice=5")
  write_stage(${folder} console "console: the web page" "Nice=5")
  write_stage(${folder} recorder "recorder" "Nice=5${RECORDINGS}")
  write_stage(${folder} strategy "strategy %i" "LimitRTPRIO=10
# A team's own strategy may be a script that starts the real program.
NotifyAccess=all
# Hands charge back if it died in its first seconds, and keeps one that is not in charge down.
ExecStopPost=${AS_MANAGER}\"${PREFIX}/bin/dugout\" unit-hook %i")

  set(stages vision referee world planner radio telemetry recorder console)
  list(TRANSFORM stages REPLACE "(.+)" "dugout-\\1.service")
  list(JOIN stages " " STAGE_UNITS)
  foreach(unit dugout.target dugout-config.service dugout-simulator.service)
    write_unit(${unit} ${folder}/${unit})
  endforeach()
  get_property(written GLOBAL PROPERTY units_written)
  set(CMAKE_INSTALL_MANIFEST_FILES ${CMAKE_INSTALL_MANIFEST_FILES} ${written} PARENT_SCOPE)
endfunction()

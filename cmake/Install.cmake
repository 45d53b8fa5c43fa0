# What `cmake --install` puts where. Nothing installed names the prefix, so it can all be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/retrobump)
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/retrobump)

set_target_properties(retrobump_lanes PROPERTIES EXPORT_NAME lanes)
set_target_properties(retrobump_chips PROPERTIES EXPORT_NAME chips)
install(TARGETS retrobump_lanes retrobump_chips EXPORT chips INCLUDES DESTINATION ${header_folder})
install(EXPORT chips NAMESPACE retrobump:: DESTINATION ${package_folder})

install(TARGETS retrobump_voodoo EXPORT voodoo INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT voodoo NAMESPACE retrobump:: DESTINATION ${package_folder})
install(FILES capi/retrobump.h capi/retrobump_pvr2.h capi/retrobump_voodoo.h TYPE INCLUDE)

# The public headers. Those that they include come with them.
set(headers raster/error.hpp raster/lanes.hpp hwmodels/state_device.hpp
            hwmodels/pvr2/chip.hpp hwmodels/pvr2/dump.hpp
            hwmodels/pvr2/flat_colour.hpp hwmodels/pvr2/interpolator.hpp hwmodels/voodoo/player.hpp)
foreach(pattern device trace *stages)
  file(GLOB found CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} hwmodels/*/${pattern}.hpp)
  list(APPEND headers ${found})
endforeach()
list(FILTER headers EXCLUDE REGEX "^hwmodels/ideal/")
if(NOT RETROBUMP_CHIPS_ONLY)
  list(APPEND headers cli/cli.hpp scene/builtin_scenes.hpp scene/resample.hpp hwmodels/model.hpp
              hwmodels/map_formats.hpp hwmodels/registry.hpp hwmodels/host/one_pass.hpp)
endif()
install(CODE "include([[${CMAKE_CURRENT_LIST_DIR}/InstallHeaders.cmake]])
  retrobump_install_headers([[${PROJECT_SOURCE_DIR}]] [[${header_folder}]] ${headers})")

configure_package_config_file(cmake/retrobumpConfig.cmake.in retrobumpConfig.cmake
                              INSTALL_DESTINATION ${package_folder})
# A project that asks for an earlier 0.x finds this one.
write_basic_package_version_file(retrobumpConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/Backends.cmake cmake/Viewer.cmake ${PROJECT_BINARY_DIR}/retrobumpConfig.cmake
              ${PROJECT_BINARY_DIR}/retrobumpConfigVersion.cmake DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

if(RETROBUMP_CHIPS_ONLY)
  return()
endif()

install(TARGETS retrobump)
set_target_properties(retrobump_library PROPERTIES EXPORT_NAME retrobump)
install(TARGETS retrobump_library EXPORT library)
if(RETROBUMP_VIEWER)
  install(TARGETS retrobump-viewer)
  set_target_properties(retrobump_window PROPERTIES EXPORT_NAME window)
  install(TARGETS retrobump_window EXPORT library)
endif()
install(EXPORT library NAMESPACE retrobump:: DESTINATION ${package_folder})

install(TARGETS retrobump_c EXPORT c INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT c NAMESPACE retrobump:: DESTINATION ${package_folder})
file(RELATIVE_PATH library_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/retrobump.pc.in retrobump.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/retrobump.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS PATTERN __pycache__ EXCLUDE)
# So that the Python examples run where they lie, without pip.
install(DIRECTORY python/retrobump DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples/python
        PATTERN __pycache__ EXCLUDE)
include(cmake/Notices.cmake)
retrobump_install_notices(${CMAKE_INSTALL_DOCDIR}/notices libimgui-dev)

add_custom_target(retrobump_products)
add_dependencies(retrobump_products retrobump retrobump_c retrobump_voodoo)
if(RETROBUMP_VIEWER)
  add_dependencies(retrobump_products retrobump-viewer)
endif()

# The program writes its own manual page, so that one cannot go stale.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT retrobump.1 COMMAND retrobump --man > retrobump.1 DEPENDS retrobump)
  add_custom_target(retrobump_manual ALL DEPENDS retrobump.1)
  add_dependencies(retrobump_products retrobump_manual)
  install(FILES ${PROJECT_BINARY_DIR}/retrobump.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

# Linking the viewer into a program. The installed package has this file too.

macro(retrobump_find_window_libraries)
  if(NOT TARGET PkgConfig::retrobump_window)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(retrobump_window REQUIRED IMPORTED_TARGET
                      sdl2>=2.0.22 imgui fontconfig freetype2 x11)
  endif()
endmacro()

# retrobump_add_viewer(<target>)
# Has the program's `view` open the window itself, with the models that it passes to run_cli().
function(retrobump_add_viewer target)
  if(NOT TARGET retrobump::window)
    message(STATUS "retrobump was built without its viewer, so ${target} has none")
    return()
  endif()
  retrobump_find_window_libraries()
  target_link_libraries(${target} PRIVATE retrobump::window PkgConfig::retrobump_window)
  # Nothing else refers to it, so it would be left in the static library.
  target_link_options(${target} PRIVATE LINKER:--undefined=retrobump_open_window)
endfunction()

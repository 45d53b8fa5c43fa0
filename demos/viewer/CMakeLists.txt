# State, input and pictures. It knows no window.
add_library(retrobump_viewer_session OBJECT
  actions.cpp
  document.cpp
  file_watch.cpp
  map_roles.cpp
  mip_survey.cpp
  model_picture.cpp
  motion.cpp
  open_dialog.cpp
  overlays.cpp
  picture_set.cpp
  pointer.cpp
  save_dialog.cpp
  session.cpp
  state.cpp
  window_layout.cpp
)
target_link_libraries(retrobump_viewer_session PUBLIC retrobump_library fmt::fmt)
target_compile_options(retrobump_viewer_session PRIVATE $<$<CONFIG:Release>:-O2>)

# The whole viewer, for retrobump-viewer and for programs with models of their own.
add_library(retrobump_window STATIC
  $<TARGET_OBJECTS:retrobump_viewer_session>
  window/canvas.cpp
  window/controls.cpp
  window/dialogs.cpp
  window/footer.cpp
  window/inspector.cpp
  window/magnifier.cpp
  window/picture_area.cpp
  window/platform.cpp
  window/status_bar.cpp
  window/theme.cpp
  window/top_bar.cpp
  window/window.cpp
)
add_library(retrobump::window ALIAS retrobump_window)
retrobump_find_window_libraries()
target_link_libraries(retrobump_window
  PUBLIC retrobump_library PRIVATE fmt::fmt $<BUILD_INTERFACE:PkgConfig::retrobump_window>)
# Laying out controls takes no time, so optimising it only slows the build.
target_compile_options(retrobump_window PRIVATE $<$<CONFIG:Release>:-Og>)
if(WIN32)
  set(desktop window/desktop_windows.cpp)
else()
  set(desktop window/desktop_linux.cpp)
endif()
target_sources(retrobump_window PRIVATE ${desktop})
# Xlib's macros take common words.
set_source_files_properties(${desktop} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
retrobump_compile_in_batches(retrobump_viewer_session 32)
retrobump_compile_in_batches(retrobump_window 32)

# Windows gets one file, in which SDL costs nothing until it is used.
if(WIN32)
  retrobump_add_viewer(retrobump)
  return()
endif()

add_executable(retrobump-viewer main.cpp)
retrobump_add_viewer(retrobump-viewer)
set_target_properties(retrobump-viewer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(retrobump-viewer retrobump)

find_package(Catch2 REQUIRED)
include(Catch)
find_library(WEBPDEMUX_LIBRARY webpdemux REQUIRED)

set(RETROBUMP_SAMPLES "${PROJECT_SOURCE_DIR}/../shared/samples" CACHE PATH
    "Other people's meshes and maps; the tests that read them skip if it is absent")
set(RETROBUMP_CAPTURES "${PROJECT_SOURCE_DIR}/../shared/captures" CACHE PATH
    "Frames from a real Xbox, with their traces; the test that reads them skips if it is absent")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX "^(demos|embed|package)/|^raster/lane_probe")
add_executable(retrobump_tests ${sources} demos/engine_test.cpp)
retrobump_add_backend_sources(retrobump_tests raster/lane_probe.cpp)
target_link_libraries(retrobump_tests PRIVATE
  retrobump::retrobump retrobump::c retrobump_engine Catch2::Catch2WithMain fmt::fmt nlohmann_json::nlohmann_json
  ${SQUISH_LIBRARY} ${GIF_LIBRARY} ${WEBPDEMUX_LIBRARY})
target_compile_definitions(retrobump_tests PRIVATE
  RETROBUMP_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" RETROBUMP_SAMPLES="${RETROBUMP_SAMPLES}"
  RETROBUMP_CAPTURES="${RETROBUMP_CAPTURES}")
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  # Catch2's macros use __COUNTER__.
  target_compile_options(retrobump_tests PRIVATE -Wno-c2y-extensions)
endif()
# The tests spend their time in the library, so optimising them only slows the build.
target_compile_options(retrobump_tests PRIVATE -O0)
# But this one compiles many of the library's own loops, and the linker prefers its copies.
set_source_files_properties(raster/shared_programs_test.cpp PROPERTIES
  COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
target_precompile_headers(retrobump_tests PRIVATE support/catch.hpp support/helpers.hpp)
if(RETROBUMP_VIEWER)
  target_sources(retrobump_tests PRIVATE
    demos/mip_survey_test.cpp demos/viewer_files_test.cpp demos/viewer_test.cpp)
  target_link_libraries(retrobump_tests PRIVATE retrobump_viewer_session)
  add_test(NAME "the viewer's window saves what render draws"
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/demos/window_test $<TARGET_FILE:retrobump>)
  set_tests_properties("the viewer's window saves what render draws" PROPERTIES SKIP_RETURN_CODE 77)
endif()
if(RETROBUMP_BATCHES)
  retrobump_compile_in_batches(retrobump_tests 16)
endif()
# Catch2 2.13 cannot skip, so a test says the word that Catch2 3 would.
catch_discover_tests(retrobump_tests PROPERTIES SKIP_REGULAR_EXPRESSION SKIPPED:)

get_property(objects GLOBAL PROPERTY RETROBUMP_VECTOR_OBJECTS)
if(objects)
  add_test(NAME "vector code stays in its own back end"
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=${objects}"
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/check_symbols.cmake)
endif()

if(RETROBUMP_INSTALL)
  add_subdirectory(package)
endif()

# The part of the suite that WebAssembly could fail alone: the lane types, and the vectors and stored
# files of every chip. Node runs it, on the objects that the page is made of.
set(sources
  ../capi/picture_buffer.cpp ../capi/pvr2.cpp ../capi/status.cpp
  base/numbers_test.cpp hwmodels/pvr2_dumps_test.cpp
  hwmodels/random_frames.cpp hwmodels/vectors_test.cpp hwmodels/voodoo_streams_test.cpp
  raster/lanes_test.cpp stored/stored_test.cpp support/helpers.cpp)
list(TRANSFORM sources PREPEND ../)
add_executable(retrobump_tests EXCLUDE_FROM_ALL ${sources})
file(CONFIGURE OUTPUT catch_main.cpp CONTENT [[
#define CATCH_CONFIG_MAIN
#define CATCH_CONFIG_NO_POSIX_SIGNALS
#include <catch2/catch.hpp>
]])
target_sources(retrobump_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
retrobump_add_backend_sources(retrobump_tests ../raster/lane_probe.cpp)
target_link_libraries(retrobump_tests PRIVATE retrobump::retrobump fmt::fmt nlohmann_json::nlohmann_json)
target_compile_definitions(retrobump_tests PRIVATE
  RETROBUMP_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" RETROBUMP_SAMPLES="" RETROBUMP_VERSION="${PROJECT_VERSION}")
target_compile_options(retrobump_tests PRIVATE -O0)
retrobump_compile_in_batches(retrobump_tests 16)
target_link_options(retrobump_tests PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
add_custom_target(check COMMAND retrobump_tests USES_TERMINAL)

cmake_minimum_required(VERSION 3.25)
project(retrobump VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "The bump mapping of 1998-2000, on models of the chips that did it")

option(RETROBUMP_CHIPS_ONLY "Build only the stages and devices, which need nothing but xsimd" OFF)
include(CMakeDependentOption)
cmake_dependent_option(RETROBUMP_TESTS "Build the test suite" ${PROJECT_IS_TOP_LEVEL}
                       "NOT RETROBUMP_CHIPS_ONLY" OFF)
cmake_dependent_option(RETROBUMP_VIEWER "Build the viewer, which needs SDL2, Dear ImGui and Fontconfig"
                       ON "NOT RETROBUMP_CHIPS_ONLY" OFF)
option(RETROBUMP_INSTALL "Add the rules for installing" ${PROJECT_IS_TOP_LEVEL})
# A compiler cache does better with single files.
cmake_dependent_option(RETROBUMP_BATCHES "Compile many files at once: a quicker first build, slower edits"
                       ON "NOT CMAKE_CXX_COMPILER_LAUNCHER OR RETROBUMP_CROSS_LIBRARIES" OFF)
option(RETROBUMP_PLAYERS "Build the guests of `player` into the program; needs MinGW, NASM and SH-4 binutils" OFF)
option(RETROBUMP_PEER "Build the benchmark against Mesa llvmpipe" OFF)
option(RETROBUMP_FUZZ "Build the fuzzers, and everything else under ASan and UBSan; needs Clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Members that an initialiser leaves out take their defaults, on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # By default it collects garbage from 128 MB on, and a precompiled header makes that slow.
  add_compile_options(--param=ggc-min-heapsize=400000)
endif()

if(EMSCRIPTEN)
  set(vector_backends simd128)
  include(cmake/Emscripten.cmake)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64)$")
  set(vector_backends sse4 avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  set(vector_backends neon)
else()
  message(FATAL_ERROR "retrobump supports x86-64, AArch64 and WebAssembly, not ${CMAKE_SYSTEM_PROCESSOR}")
endif()
set(RETROBUMP_VECTOR_BACKENDS "${vector_backends}" CACHE STRING "The vector back ends to build")
foreach(backend IN LISTS RETROBUMP_VECTOR_BACKENDS)
  if(NOT backend IN_LIST vector_backends)
    message(FATAL_ERROR "RETROBUMP_VECTOR_BACKENDS has '${backend}'; choose among ${vector_backends}")
  endif()
endforeach()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND "avx2" IN_LIST vector_backends AND NOT MINGW)
  # g++ would copy a draw with `rep movs`, which takes several times as long as glibc's memcpy().
  add_compile_options(-mstringop-strategy=libcall)
endif()

if(MINGW)
  add_compile_options(-Wa,-mbig-obj)  # a batch has more sections than a plain object file can hold
  # Each program and library stands alone, and has the stack that it would on Linux.
  add_link_options(-static LINKER:--stack,0x800000)
  add_link_options(LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)  # see base/system_windows.cpp
  set(CMAKE_SHARED_LIBRARY_PREFIX "")
endif()

include(GNUInstallDirs)
include(cmake/Backends.cmake)
include(cmake/Batches.cmake)
include(cmake/Typeface.cmake)
include(cmake/Viewer.cmake)
include(cmake/Libraries.cmake)

# What any file written over the lane types needs.
add_library(retrobump_lanes INTERFACE)
add_library(retrobump::lanes ALIAS retrobump_lanes)
target_compile_features(retrobump_lanes INTERFACE cxx_std_20)
target_include_directories(retrobump_lanes INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# Debian 12's xsimd target asks for a library that does not exist.
get_target_property(xsimd_headers xsimd INTERFACE_INCLUDE_DIRECTORIES)
target_include_directories(retrobump_lanes SYSTEM INTERFACE "$<BUILD_INTERFACE:${xsimd_headers}>")
set_target_properties(retrobump_lanes PROPERTIES
  RETROBUMP_BACKENDS "${RETROBUMP_VECTOR_BACKENDS}" EXPORT_PROPERTIES RETROBUMP_BACKENDS)
if(NOT RETROBUMP_VECTOR_BACKENDS STREQUAL vector_backends)
  list(JOIN RETROBUMP_VECTOR_BACKENDS "," built)
  target_compile_definitions(retrobump_lanes INTERFACE "RETROBUMP_BUILT_BACKENDS=${built}")
endif()
# Fusing a multiplication with an addition would make CPUs disagree.
target_compile_options(retrobump_lanes INTERFACE -ffp-contract=off -fno-math-errno)
# Stages see the bytes of their working memory as lanes and as words.
target_compile_options(retrobump_lanes INTERFACE -fno-strict-aliasing)
if("neon" IN_LIST vector_backends)
  # g++ 12 misplaces constant tables on AArch64 without this.
  target_compile_options(retrobump_lanes INTERFACE $<$<CXX_COMPILER_ID:GNU>:-fno-section-anchors>)
endif()

# The rasterizer and the chips' stages and devices.
add_library(retrobump_chips STATIC)
add_library(retrobump::chips ALIAS retrobump_chips)
target_link_libraries(retrobump_chips PUBLIC retrobump_lanes Threads::Threads)
# Without this, position-independent code inlines no function that another file could call. The
# library must not have it: g++ 12 then drops a rounding to float in a mesh's normals.
target_compile_options(retrobump_chips PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
retrobump_add_part(retrobump_chips_traces retrobump_chips -O2)  # reading and writing traces
# The scalar back end, and the stage tables, which call the same functions.
retrobump_add_part(retrobump_chips_scalar retrobump_chips -O1)
set_target_properties(retrobump_chips PROPERTIES RETROBUMP_SCALAR_TARGET retrobump_chips_scalar)

# Scenes, files, drivers and commands.
if(NOT RETROBUMP_CHIPS_ONLY)
  add_library(retrobump_library STATIC)
  add_library(retrobump::retrobump ALIAS retrobump_library)
  target_compile_definitions(retrobump_library PRIVATE RETROBUMP_VERSION="${PROJECT_VERSION}")
  target_link_libraries(retrobump_library
    PUBLIC retrobump_chips glm::glm
    PRIVATE CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json ${format_libraries})
  retrobump_embed_typeface(retrobump_library)

  if(MINGW)
    # Its compiler is slow. The chips and the vertex programs keep their full speed.
    target_compile_options(retrobump_library PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()

  # These are large to compile, and take no time to run.
  retrobump_add_part(retrobump_syntax retrobump_library -Og)    # the files that include CLI11
  retrobump_add_part(retrobump_commands retrobump_library -Og)  # those that write JSON
  retrobump_add_part(retrobump_cold retrobump_library -O1)      # others with no work for each pixel of a frame
  set_target_properties(retrobump_library PROPERTIES RETROBUMP_SCALAR_TARGET retrobump_cold)

  add_executable(retrobump cli/main.cpp)
  target_link_libraries(retrobump PRIVATE retrobump_library)

  foreach(folder formats scene shaders_cpu lab players app cli)
    add_subdirectory(${folder})
  endforeach()
endif()

# Parsing these is a third of most files' time. A compiler cache does better without them.
if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(common_headers <algorithm> <array> <cmath> <functional> <memory> <optional> <span> <stdexcept>
                     <string> <thread> <vector>)
  target_precompile_headers(retrobump_chips PRIVATE ${common_headers})
  if(NOT RETROBUMP_CHIPS_ONLY)
    target_precompile_headers(retrobump_library PRIVATE
      ${common_headers} <filesystem> <map> <ranges> <fmt/format.h> <glm/glm.hpp>)
  endif()
endif()

add_subdirectory(base)
add_subdirectory(raster)
add_subdirectory(hwmodels)
# The vector back ends' files each spend a second on the intrinsics' headers. g++ forgets the pragmas
# of a precompiled header, so the two warnings that simd/vector.hpp turns off are off throughout.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  foreach(backend IN LISTS RETROBUMP_VECTOR_BACKENDS)
    set(users retrobump_chips_${backend})
    target_precompile_headers(${users} PRIVATE ${common_headers} raster/graph.hpp raster/units/sampling.hpp
                              raster/units/triangles.hpp)
    if(TARGET retrobump_library_${backend})
      target_precompile_headers(retrobump_library_${backend} REUSE_FROM ${users})
      list(APPEND users retrobump_library_${backend})
    endif()
    set_property(TARGET ${users} APPEND PROPERTY COMPILE_OPTIONS -Wno-uninitialized -Wno-maybe-uninitialized)
  endforeach()
endif()
if(NOT EMSCRIPTEN)  # which has no shared libraries
  add_subdirectory(capi)
endif()
if(NOT RETROBUMP_CHIPS_ONLY)
  retrobump_compile_in_batches(retrobump_syntax 32)
  retrobump_compile_in_batches(retrobump_commands 32)
endif()
if(RETROBUMP_BATCHES)
  retrobump_compile_in_batches(retrobump_chips_traces 32)
  retrobump_compile_in_batches(retrobump_chips_scalar 32)
  # With these files in batches, a Voodoo stream takes up to 3% longer to draw.
  if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize" AND NOT RETROBUMP_CROSS_LIBRARIES)
    set_source_files_properties(raster/program/program_runner.cpp raster/walk/tile_walker.cpp
                                hwmodels/voodoo/player.cpp hwmodels/voodoo/bus.cpp
                                PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  retrobump_compile_in_batches(retrobump_chips 16)
  if(NOT RETROBUMP_CHIPS_ONLY)
    retrobump_compile_in_batches(retrobump_cold 40)
    retrobump_compile_in_batches(retrobump_library 24)
  endif()
endif()

if(RETROBUMP_VIEWER)
  add_subdirectory(demos/viewer)
endif()
if(RETROBUMP_TESTS OR EMSCRIPTEN)
  add_subdirectory(demos/web)
endif()

if(RETROBUMP_INSTALL AND WIN32 AND RETROBUMP_CROSS_LIBRARIES)
  include(cmake/WindowsPackage.cmake)
elseif(RETROBUMP_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL AND NOT RETROBUMP_CHIPS_ONLY)
    include(cmake/Packages.cmake)
  endif()
endif()
if(RETROBUMP_PEER)
  add_subdirectory(bench)
endif()
if(RETROBUMP_FUZZ)
  add_subdirectory(fuzz)
endif()
if(RETROBUMP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(EMSCRIPTEN)
  add_subdirectory(tests/wasm)
endif()

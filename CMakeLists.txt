cmake_minimum_required(VERSION 3.25)
project(retrobump VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "The bump mapping of 1998-2000, on models of the chips that did it")

option(RETROBUMP_CHIPS_ONLY "Build only the stages and devices, which need nothing but xsimd" OFF)
option(RETROBUMP_TESTS "Build the test suite" ${PROJECT_IS_TOP_LEVEL})
option(RETROBUMP_PEER "Build the benchmark against Mesa llvmpipe" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
# Members that an initialiser leaves out take their defaults, on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)

include(cmake/Backends.cmake)
find_package(Threads REQUIRED)
find_package(xsimd REQUIRED)

# What any file written over the lane types needs.
add_library(retrobump_lanes INTERFACE)
add_library(retrobump::lanes ALIAS retrobump_lanes)
target_compile_features(retrobump_lanes INTERFACE cxx_std_20)
target_include_directories(retrobump_lanes INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# Debian 12's xsimd target asks for a library that does not exist.
target_include_directories(retrobump_lanes SYSTEM INTERFACE ${xsimd_INCLUDE_DIRS})
# Fusing a multiplication with an addition would make CPUs disagree.
target_compile_options(retrobump_lanes INTERFACE -ffp-contract=off -fno-math-errno)
# Stages see the bytes of their working memory as lanes and as words.
target_compile_options(retrobump_lanes INTERFACE -fno-strict-aliasing)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND "neon" IN_LIST RETROBUMP_VECTOR_BACKENDS)
  # g++ 12 misplaces constant tables on AArch64 without this.
  target_compile_options(retrobump_lanes INTERFACE -fno-section-anchors)
endif()

# The rasterizer and the chips' stages and devices.
add_library(retrobump_chips STATIC)
add_library(retrobump::chips ALIAS retrobump_chips)
target_link_libraries(retrobump_chips PUBLIC retrobump_lanes Threads::Threads)
retrobump_add_model(retrobump_chips
  SOURCES
    raster/backend.cpp raster/bins.cpp raster/float_mode.cpp raster/footprints.cpp raster/frame.cpp
    raster/program.cpp raster/program_runner.cpp raster/rasterizer.cpp raster/sample_walker.cpp
    raster/scanline_walker.cpp
    raster/thread_pool.cpp raster/tile.cpp raster/tile_walker.cpp
    hwmodels/stage.cpp hwmodels/state_trace.cpp hwmodels/trace_reader.cpp
  BACKEND_SOURCES raster/walker_kernels.cpp)

# Scenes, files, drivers and commands.
if(NOT RETROBUMP_CHIPS_ONLY)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
  find_library(CSV_LIBRARY csv REQUIRED)
  foreach(package CLI11 PNG TinyGLTF fmt glm nlohmann_json tinyobjloader)
    find_package(${package} REQUIRED)
  endforeach()

  add_library(retrobump_library STATIC
    formats/csv.cpp formats/files.cpp formats/image_file.cpp formats/markup.cpp formats/names.cpp
    formats/png.cpp
    scene/builtin_scenes.cpp scene/gltf_file.cpp scene/map_files.cpp scene/mesh.cpp
    scene/mesh_file.cpp scene/obj_file.cpp scene/palette.cpp scene/polygon.cpp scene/procedural.cpp
    scene/raw_mesh.cpp scene/relief.cpp scene/resample.cpp scene/scene.cpp scene/shapes.cpp
    hwmodels/host/clip.cpp hwmodels/host/geometry.cpp hwmodels/host/projected_mesh.cpp
    hwmodels/model.cpp hwmodels/patterns.cpp hwmodels/provenance.cpp hwmodels/registry.cpp
    shaders_cpu/displacement.cpp
    lab/debate.cpp lab/debate_claims.cpp lab/debate_page.cpp lab/edges.cpp lab/plot.cpp lab/seams.cpp
    lab/diagnosis.cpp lab/difference.cpp lab/picture_error.cpp lab/sheet.cpp lab/stage_rows.cpp
    cli/conformance.cpp cli/diagnose.cpp cli/diff.cpp cli/inspect.cpp
    cli/compare.cpp cli/debate.cpp cli/seams.cpp cli/stage.cpp cli/sweep.cpp
    cli/bench.cpp cli/common.cpp cli/models.cpp cli/parse.cpp cli/render.cpp cli/replay.cpp)
  add_library(retrobump::retrobump ALIAS retrobump_library)
  target_compile_definitions(retrobump_library PRIVATE RETROBUMP_VERSION="${PROJECT_VERSION}")
  target_link_libraries(retrobump_library
    PUBLIC retrobump_chips glm::glm
    PRIVATE CLI11::CLI11 PNG::PNG PkgConfig::stb ${CSV_LIBRARY} fmt::fmt nlohmann_json::nlohmann_json
            $<TARGET_NAME_IF_EXISTS:TinyGLTF::TinyGLTF> $<TARGET_NAME_IF_EXISTS:tinygltf::tinygltf>
            tinyobjloader::tinyobjloader)

  add_executable(retrobump cli/main.cpp)
  target_link_libraries(retrobump PRIVATE retrobump_library)
endif()

foreach(chip voodoo pvr2 geforce2 g400 geforce3 ideal)
  add_subdirectory(hwmodels/${chip})
endforeach()

if(RETROBUMP_PEER)
  add_subdirectory(bench)
endif()
if(RETROBUMP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# Finds other people's libraries: the system's, or those that cmake/cross has built for another one.
# `format_libraries` lists those that read and write files.
set(RETROBUMP_CROSS_LIBRARIES "" CACHE PATH "The build folder of cmake/cross, for a cross build")
find_package(Threads REQUIRED)

if(RETROBUMP_CROSS_LIBRARIES)
  set(format_libraries others::all)
  foreach(name IN ITEMS others::all xsimd CLI11::CLI11 fmt::fmt glm::glm nlohmann_json::nlohmann_json
                        PkgConfig::retrobump_window)
    add_library(${name} STATIC IMPORTED)
    set_target_properties(${name} PROPERTIES
      IMPORTED_LOCATION ${RETROBUMP_CROSS_LIBRARIES}/libothers.a
      INTERFACE_INCLUDE_DIRECTORIES ${RETROBUMP_CROSS_LIBRARIES}/include)
  endforeach()
  target_link_libraries(PkgConfig::retrobump_window INTERFACE imm32 version winmm)  # for SDL
  return()
endif()

find_package(xsimd REQUIRED)
if(RETROBUMP_CHIPS_ONLY)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(SQUISH_LIBRARY squish REQUIRED)
find_library(GIF_LIBRARY gif REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)
find_library(WEBPMUX_LIBRARY webpmux REQUIRED)
set(library_packages CLI11 PNG TinyGLTF ZLIB fmt glm nlohmann_json tomlplusplus)
foreach(package IN LISTS library_packages)
  find_package(${package} REQUIRED)
endforeach()
set(format_libraries PNG::PNG ZLIB::ZLIB PkgConfig::stb tomlplusplus::tomlplusplus
  $<TARGET_NAME_IF_EXISTS:TinyGLTF::TinyGLTF> $<TARGET_NAME_IF_EXISTS:tinygltf::tinygltf>
  ${CSV_LIBRARY} ${SQUISH_LIBRARY} ${GIF_LIBRARY} ${WEBPMUX_LIBRARY} ${WEBP_LIBRARY})

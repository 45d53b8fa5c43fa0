function(retrobump_add_c_library name file)
  set(target retrobump_${name})
  add_library(${target} SHARED picture_buffer.cpp status.cpp voodoo.cpp ${ARGN})
  add_library(retrobump::${name} ALIAS ${target})
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
  target_compile_definitions(${target} PRIVATE RETROBUMP_VERSION="${PROJECT_VERSION}")
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${file} EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION 0
    LINK_DEPENDS ${exports} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

retrobump_add_c_library(voodoo retrobump-voodoo)
target_link_libraries(retrobump_voodoo PRIVATE retrobump_chips)
if(NOT WIN32)
  # The Voodoo's scalar code shares a batch with the other chips', which this library leaves out.
  target_compile_options(retrobump_chips_scalar PRIVATE -ffunction-sections)
  target_link_options(retrobump_voodoo PRIVATE LINKER:--gc-sections)
endif()

if(TARGET retrobump_library)
  retrobump_add_c_library(c retrobump command.cpp measures.cpp pvr2.cpp renderer.cpp stage.cpp turns.cpp)
  target_link_libraries(retrobump_c PRIVATE retrobump_library fmt::fmt)
endif()

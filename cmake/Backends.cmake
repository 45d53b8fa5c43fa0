# Compiling one source file for every instruction set. The installed package has this file too.

# Adds the sources to `target` for the scalar back end, and again for each vector one. Such a file
# must keep its functions in the namespace RETROBUMP_BACKEND or out of the symbol table: the linker
# would hand a shared inline function with AVX-512 in it to any CPU. A test checks this.
function(retrobump_add_backend_sources target)
  set(flags_simd128 -msimd128)
  set(flags_sse4 -march=x86-64-v2)
  set(flags_avx2 -march=x86-64-v3)
  set(flags_avx512 -march=x86-64-v4 -mprefer-vector-width=512)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    # Otherwise structs of vectors are copied 16 bytes at a time.
    list(APPEND flags_avx2 -mmove-max=256 -mstore-max=256)
    list(APPEND flags_avx512 -mmove-max=512 -mstore-max=512)
    foreach(backend sse4 avx2 avx512)
      # Otherwise they go through the stack, and loops rebuild their constants from integer registers.
      list(APPEND flags_${backend}
        --param=sra-max-scalarization-size-Ospeed=4096 -mtune-ctrl=^inter_unit_moves_to_vec)
    endforeach()
    # Interleaves independent chains of instructions, which g++ otherwise leaves one after another.
    list(APPEND flags_avx512 -mtune=znver3 -fschedule-insns -fsched-pressure)
  endif()

  # The library's own scalar copies are optimised less, in a target of their own.
  get_target_property(scalar_target ${target} RETROBUMP_SCALAR_TARGET)
  if(scalar_target)
    target_sources(${scalar_target} PRIVATE ${ARGN})
  else()
    target_sources(${target} PRIVATE ${ARGN})
    # Their speed depends on what is inlined, which must not depend on their neighbours.
    set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
  get_target_property(backends retrobump::lanes RETROBUMP_BACKENDS)
  if(NOT backends)
    return()
  endif()
  foreach(backend IN LISTS backends)
    set(objects ${target}_${backend})
    if(NOT TARGET ${objects})
      add_library(${objects} OBJECT)
      target_link_libraries(${objects} PRIVATE retrobump::lanes)
      set_target_properties(${objects} PROPERTIES POSITION_INDEPENDENT_CODE $<NOT:$<PLATFORM_ID:Emscripten>>)
      target_include_directories(${objects} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
      target_compile_definitions(${objects} PRIVATE RETROBUMP_BACKEND=on_${backend} RETROBUMP_VECTOR_BACKEND)
      # Optimised in every build type, so that the standard library's small functions are inlined.
      target_compile_options(${objects} PRIVATE -O3 ${flags_${backend}})
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:${objects}>)
      set_property(GLOBAL APPEND PROPERTY RETROBUMP_VECTOR_OBJECTS $<TARGET_OBJECTS:${objects}>)
    endif()
    target_sources(${objects} PRIVATE ${ARGN})
  endforeach()
endfunction()

# retrobump_add_model(<target> SOURCES <file>... BACKEND_SOURCES <file>...)
function(retrobump_add_model target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;BACKEND_SOURCES")
  target_sources(${target} PRIVATE ${arg_SOURCES})
  retrobump_add_backend_sources(${target} ${arg_BACKEND_SOURCES})
endfunction()

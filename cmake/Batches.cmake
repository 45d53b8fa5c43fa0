# Compiling several files as one unit. Most of a file's time goes on the libraries' headers and
# templates, which a batch pays for once.
include(${CMAKE_CURRENT_LIST_DIR}/PlanBatches.cmake)

# Call this when the target has all of its sources.
function(retrobump_compile_in_batches target most_files)
  get_target_property(sources ${target} SOURCES)
  get_target_property(folder ${target} SOURCE_DIR)
  set(files "")
  set(others "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} OUTPUT_VARIABLE file)
    if(source MATCHES "\\.cpp$")
      get_source_file_property(is_alone ${file} TARGET_DIRECTORY ${target} SKIP_UNITY_BUILD_INCLUSION)
    else()
      set(is_alone TRUE)
    endif()
    if(is_alone)
      list(APPEND others ${source})
    else()
      list(APPEND files ${file})
    endif()
  endforeach()
  # An edit may bring a name that clashes, so it has the batches planned again.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

  retrobump_plan_batches(plan ${most_files} ${files})
  foreach(batch IN LISTS plan)
    list(FIND plan ${batch} number)
    string(REPLACE | ";" files ${batch})
    set_source_files_properties(${files} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP batch${number})
  endforeach()
  # A batch has its files in the target's order.
  string(REPLACE | ";" files "${plan}")
  set_property(TARGET ${target} PROPERTY SOURCES ${files} ${others})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Makes a target whose objects go into the library `whole`, and which a Release build optimises only
# to `level`. Options on single files would keep those files out of batches.
function(retrobump_add_part part whole level)
  add_library(${part} OBJECT)
  get_target_property(libraries ${whole} LINK_LIBRARIES)
  target_link_libraries(${part} PRIVATE ${libraries})
  target_compile_definitions(${part} PRIVATE $<TARGET_PROPERTY:${whole},COMPILE_DEFINITIONS>)
  target_compile_options(${part} PRIVATE $<$<CONFIG:Release>:${level}>)
  target_sources(${whole} PRIVATE $<TARGET_OBJECTS:${part}>)
  set_property(GLOBAL APPEND PROPERTY RETROBUMP_PARTS ${part})
endfunction()

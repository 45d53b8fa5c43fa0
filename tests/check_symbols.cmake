# Fails if an object for a vector back end defines code that the linker could share with another.
# Such a function has a name that does not mention its back end.
list(FILTER OBJECTS EXCLUDE REGEX "\\.gch$") # CMake counts a precompiled header among them
foreach(object IN LISTS OBJECTS)
  execute_process(COMMAND ${NM} --defined-only --extern-only --demangle ${object}
                  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[0-9a-f]+ [TW] [^\n]*" functions "${symbols}")
  list(FILTER functions EXCLUDE REGEX "on_(sse4|avx2|avx512|neon)|\\(retrobump::Backend\\)[1-4]|__clang_call_terminate")
  if(functions)
    list(JOIN functions "\n" lines)
    message(SEND_ERROR "${object} has functions that any CPU might be given:\n${lines}")
  endif()
endforeach()
if(NOT OBJECTS)
  message(FATAL_ERROR "there are no objects to check")
endif()

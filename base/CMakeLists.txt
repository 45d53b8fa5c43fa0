target_sources(retrobump_chips PRIVATE
  cpu_quota.cpp
  float_mode.cpp
  thread_pool.cpp
)
if(WIN32)
  target_sources(retrobump_chips PRIVATE system_windows.cpp)
  # Windows's macros take common words.
  set_source_files_properties(system_windows.cpp TARGET_DIRECTORY retrobump_chips
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(retrobump_chips PRIVATE system_posix.cpp)
endif()

if(TARGET retrobump_library)
  target_sources(retrobump_library PRIVATE
    names.cpp
    numbers.cpp
  )
endif()

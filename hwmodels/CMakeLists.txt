target_sources(retrobump_chips PRIVATE
  state_device.cpp
  texture_cache.cpp
)
target_sources(retrobump_chips_scalar PRIVATE stage.cpp)
target_sources(retrobump_chips_traces PRIVATE
  trace/state_trace.cpp
  trace/trace_file.cpp
  trace/trace_size.cpp
  trace/trace_reader.cpp
)

if(TARGET retrobump_library)
  target_sources(retrobump_library PRIVATE
    host/clip.cpp
    host/face_patch.cpp
    host/geometry.cpp
    host/projected_mesh.cpp
  )
  target_sources(retrobump_cold PRIVATE model.cpp patterns.cpp provenance.cpp registry.cpp)
endif()

foreach(folder embm voodoo pvr2 geforce2 g400 geforce3 ideal)
  add_subdirectory(${folder})
endforeach()

target_sources(retrobump_commands PRIVATE
  bench.cpp
  bench_trace.cpp
  common.cpp
  compare.cpp
  conformance.cpp
  convert.cpp
  diagnose.cpp
  diff.cpp
  export.cpp
  inspect.cpp
  models.cpp
  player.cpp
  render.cpp
  replay.cpp
  scene.cpp
  seams.cpp
  settle.cpp
  trace_output.cpp
)
target_sources(retrobump_syntax PRIVATE parse.cpp syntax.cpp)
target_sources(retrobump_library PRIVATE
  stage.cpp
  sweep.cpp
)
target_sources(retrobump_cold PRIVATE debate.cpp man_page.cpp progress.cpp view.cpp)

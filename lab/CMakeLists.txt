target_sources(retrobump_library PRIVATE
  stage_rows.cpp
  compare/diagnosis.cpp
  compare/difference.cpp
  compare/picture_error.cpp
  compare/relief_error.cpp
  compare/sheet.cpp
  convert/conversion.cpp
  convert/map_report.cpp
  debate/trials.cpp
  seams/edge_patches.cpp
  seams/edges.cpp
  seams/estimate.cpp
  seams/seams.cpp
)
target_sources(retrobump_cold PRIVATE
  compare/pixel_report.cpp
  debate/claims.cpp
  debate/commands.cpp
  debate/experiment.cpp
  debate/fidelity.cpp
  debate/page.cpp
  debate/plot.cpp
  debate/questions.cpp
  debate/seam_plots.cpp
  debate/sweeps.cpp
  export/dreamcast.cpp
)
target_sources(retrobump_commands PRIVATE debate/results.cpp)

# The report's text, style and script, and the sources that `export` writes, become strings in the program.
foreach(file debate/article.html debate/page.html debate/page.css debate/page.js
             ../hwmodels/pvr2/retrobump_light.h export/dreamcast/retrobump_scene.h
             export/dreamcast/main.c.in export/dreamcast/Makefile.in)
  cmake_path(GET file FILENAME name)
  string(MAKE_C_IDENTIFIER ${name} variable)
  file(READ ${file} ${variable})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
configure_file(debate/page_sources.cpp.in page_sources.cpp @ONLY)
configure_file(export/dreamcast_sources.cpp.in dreamcast_sources.cpp @ONLY)
target_sources(retrobump_cold PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/dreamcast_sources.cpp ${CMAKE_CURRENT_BINARY_DIR}/page_sources.cpp)

# What the page asks of the library. It is built natively too, for its tests.
add_library(retrobump_engine STATIC EXCLUDE_FROM_ALL engine/drop.cpp engine/engine.cpp engine/subject.cpp)
target_link_libraries(retrobump_engine
  PUBLIC retrobump_library PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
target_compile_options(retrobump_engine PRIVATE $<$<CONFIG:Release>:-O1>)
if(TARGET retrobump_viewer_session)
  target_link_libraries(retrobump_engine PRIVATE retrobump_viewer_session)
else()
  set(shared document map_roles mip_survey model_picture motion overlays state)
  list(TRANSFORM shared REPLACE .+ ../viewer/\\0.cpp)
  target_sources(retrobump_engine PRIVATE ${shared})
endif()
if(RETROBUMP_BATCHES)
  retrobump_compile_in_batches(retrobump_engine 16)
endif()
if(NOT EMSCRIPTEN)
  return()
endif()

add_executable(engine engine/exports.cpp)
target_link_libraries(engine PRIVATE retrobump_engine)
# Node runs it once, to write the article.
target_link_options(engine PRIVATE
  --no-entry -sMODULARIZE -sEXPORT_NAME=createEngine -sENVIRONMENT=worker,node -sFORCE_FILESYSTEM
  -sMAXIMUM_MEMORY=2GB -sEXPORTED_FUNCTIONS=_engine_answer,_engine_bytes,_engine_byte_count
  -sEXPORTED_RUNTIME_METHODS=ccall,FS,HEAPU8)

# The page travels alone, so it carries the notices, and the licences to which they only refer.
include(${PROJECT_SOURCE_DIR}/cmake/Notices.cmake)
retrobump_find_notices(notices)
file(GLOB more_notices ${RETROBUMP_CROSS_LIBRARIES}/notices/*
     /usr/share/common-licenses/Apache-2.0 /usr/share/common-licenses/LGPL-2.1)

find_program(ESBUILD esbuild REQUIRED)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS src/*)
set(src ${CMAKE_CURRENT_SOURCE_DIR}/src)
set(page ${PROJECT_BINARY_DIR}/retrobump.html)
set(bundle ${ESBUILD} --bundle --target=es2022 --log-level=warning --outdir=.)
add_custom_command(OUTPUT ${page}
  COMMAND ${bundle} --minify ${src}/main.ts ${src}/worker.ts ${src}/style.css
  COMMAND ${bundle} --platform=node --out-extension:.js=.cjs ${CMAKE_CURRENT_SOURCE_DIR}/pack.ts
  COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} pack.cjs ${src}/page.html ${page}
          ${PROJECT_SOURCE_DIR}/LICENSE ${notices} ${more_notices}
  DEPENDS engine pack.ts ${page_sources} ${PROJECT_SOURCE_DIR}/lab/debate/page.css
  COMMENT "Packing retrobump.html" VERBATIM)
add_custom_target(web DEPENDS ${page})

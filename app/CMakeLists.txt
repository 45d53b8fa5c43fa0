target_sources(retrobump_cold PRIVATE context.cpp outputs.cpp scene_options.cpp)
target_sources(retrobump_syntax PRIVATE shared_syntax.cpp words.cpp)
add_subdirectory(commands)

target_sources(retrobump_cold PRIVATE cli.cpp)

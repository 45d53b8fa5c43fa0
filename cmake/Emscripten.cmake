# What every file and program of the WebAssembly build needs.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
# libpng leaves by longjmp, and the experimental part of the standard library has jthread.
set(runtime -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -fexperimental-library)
add_compile_options(${runtime})
# Its clang takes a capture of a structured binding for a shadow.
add_compile_options(-Wno-shadow)
# The binaryen in conda-forge's Emscripten is too old for a link at -O2. Objects keep their own level.
add_link_options(${runtime} -O1 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB)

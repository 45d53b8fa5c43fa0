# Other people's libraries for a cross build, which Debian has compiled only for Linux. This is a
# project of its own, which scripts/cross-build runs. It leaves one archive, libothers.a, and one
# folder of headers, include/, in its build folder. cmake/Libraries.cmake takes them from there.
cmake_minimum_required(VERSION 3.25)
project(others LANGUAGES C CXX)

set(SOURCES "" CACHE PATH "The folder that scripts/fetch-sources has filled")
set(XSIMD /usr/include/xsimd CACHE PATH "xsimd's headers")
set(headers ${PROJECT_BINARY_DIR}/include)

# Each is linked by name, since the rest of /usr/include belongs to Linux.
function(offer_headers)
  file(MAKE_DIRECTORY ${headers})
  foreach(path IN LISTS ARGN)
    cmake_path(GET path FILENAME name)
    file(CREATE_LINK ${path} ${headers}/${name} SYMBOLIC)
  endforeach()
endfunction()

# add_package(<name> SOURCES <pattern>... [WITHOUT <regex>] HEADERS <file>... [DEFINE <macro>...])
function(add_package name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" WITHOUT "SOURCES;HEADERS;DEFINE")
  list(TRANSFORM arg_SOURCES PREPEND ${SOURCES}/${name}/)
  list(TRANSFORM arg_HEADERS PREPEND ${SOURCES}/${name}/)
  file(GLOB files ${arg_SOURCES})
  if(arg_WITHOUT)
    list(FILTER files EXCLUDE REGEX "(${arg_WITHOUT})[^/]*$")
  endif()
  add_library(${name} OBJECT ${files})
  target_include_directories(${name} PRIVATE ${SOURCES}/${name})
  target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
  target_link_libraries(others PRIVATE ${name})
  offer_headers(${arg_HEADERS})
endfunction()

include_directories(${headers})
add_compile_options(-O1 -DNDEBUG -w -ffp-contract=off -ffunction-sections)
if(EMSCRIPTEN)
  add_compile_options(-fwasm-exceptions -sSUPPORT_LONGJMP=wasm)
endif()

# These come whole in the headers that a native build uses.
set(whole CLI catch2 fast_float glm nlohmann tiny_gltf.h toml++)
list(TRANSFORM whole PREPEND /usr/include/)
file(GLOB stb /usr/include/stb/*.h)
offer_headers(${whole} ${stb} ${XSIMD})
file(CONFIGURE OUTPUT implementations.cpp CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#define TINYGLTF_IMPLEMENTATION
#include <stb_truetype.h>
#include <tiny_gltf.h>
]])
add_library(others STATIC implementations.cpp)

add_package(fmtlib SOURCES src/format.cc HEADERS include/fmt)
add_package(zlib SOURCES *.c HEADERS zlib.h zconf.h DEFINE HAVE_UNISTD_H)
configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt ${headers}/pnglibconf.h COPYONLY)
add_package(libpng1.6 SOURCES png*.c WITHOUT pngtest HEADERS png.h pngconf.h)
add_package(libcsv SOURCES libcsv.c HEADERS csv.h)
add_package(libsquish SOURCES *.cpp HEADERS squish.h)
add_package(giflib SOURCES ?gif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c quantize.c
            HEADERS gif_lib.h)
# An empty configuration leaves WebP without its vector code, which is most of its size.
file(CONFIGURE OUTPUT ${headers}/src/webp/config.h CONTENT "")
add_package(libwebp SOURCES sharpyuv/*.c src/dec/*.c src/dsp/*.c src/enc/*.c src/mux/*.c src/utils/*.c
            WITHOUT "_mips|_msa|_neon|_sse" HEADERS src/webp DEFINE HAVE_CONFIG_H)

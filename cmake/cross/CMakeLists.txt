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

# The notices of what a native build does not have. cmake/Notices.cmake installs the rest.
function(keep_notice name file)
  configure_file(${file} notices/${name}.txt COPYONLY)
endfunction()

if(EMSCRIPTEN)
  keep_notice(fast_float /usr/share/doc/libfast-float-dev/copyright)
  keep_notice(emscripten ${EMSCRIPTEN_ROOT_PATH}/LICENSE)
  keep_notice(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
  keep_notice(libc++ ${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT)
  return()
endif()
keep_notice(mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
keep_notice(gcc /usr/share/doc/gcc-mingw-w64-base/copyright)
keep_notice(sdl2 ${SOURCES}/libsdl2/debian/copyright)
keep_notice(imgui ${SOURCES}/imgui/debian/copyright)

# The viewer needs only SDL's window, its events, and its Direct3D 9 and software renderers.
file(CONFIGURE OUTPUT ${headers}/SDL_config.h CONTENT [[
#pragma once
#define SDL_MAIN_HANDLED
#define SDL_VIDEO_OPENGL 0
#define SDL_VIDEO_OPENGL_EGL 0
#define SDL_VIDEO_OPENGL_ES2 0
#define SDL_VIDEO_OPENGL_WGL 0
#define SDL_VIDEO_RENDER_OGL 0
#define SDL_VIDEO_RENDER_OGL_ES2 0
#include "SDL_config_windows.h"
#undef SDL_VIDEO_DRIVER_DUMMY
#undef SDL_VIDEO_RENDER_D3D11
#undef SDL_VIDEO_RENDER_D3D12
#undef SDL_VIDEO_VULKAN
#undef SDL_JOYSTICK_HIDAPI
#undef SDL_JOYSTICK_RAWINPUT
#define SDL_AUDIO_DISABLED 1
#define SDL_HAPTIC_DISABLED 1
#define SDL_HIDAPI_DISABLED 1
#define SDL_JOYSTICK_DISABLED 1
#define SDL_SENSOR_DISABLED 1
#define SDL_DISABLE_IMMINTRIN_H
]])
file(GLOB sdl_headers RELATIVE ${SOURCES}/libsdl2 ${SOURCES}/libsdl2/include/*.h)
list(REMOVE_ITEM sdl_headers include/SDL_config.h)
set(sdl_folders . atomic cpuinfo events file libm loadso/windows render render/direct3d render/software
                stdlib thread thread/windows timer timer/windows video video/windows video/yuv2rgb)
list(TRANSFORM sdl_folders REPLACE .+ src/\\0/*.c)
add_package(libsdl2 SOURCES ${sdl_folders} src/core/windows/SDL_windows.c src/thread/generic/SDL_syscond.c
            WITHOUT "SDL_egl|opengl|vulkan" HEADERS ${sdl_headers} DEFINE DYNAPI_NEEDS_DLOPEN)
add_package(imgui SOURCES imgui*.cpp misc/cpp/*.cpp backends/imgui_impl_sdl.cpp WITHOUT demo
            HEADERS backends imconfig.h imgui.h imgui_internal.h imstb_textedit.h misc/cpp/imgui_stdlib.h)
file(CONFIGURE OUTPUT no_controllers.c CONTENT [[
#include <SDL.h>
SDL_GameController* SDL_GameControllerOpen(int index) { return NULL; }
Uint8 SDL_GameControllerGetButton(SDL_GameController* controller, SDL_GameControllerButton button) { return 0; }
Sint16 SDL_GameControllerGetAxis(SDL_GameController* controller, SDL_GameControllerAxis axis) { return 0; }
]])
target_sources(others PRIVATE no_controllers.c)  # Dear ImGui asks

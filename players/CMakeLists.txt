target_sources(retrobump_cold PRIVATE
  command_list.cpp
  kit.cpp
  direct3d/chips.cpp
  direct3d/list.cpp
  dreamcast/list.cpp
  dreamcast/blocks.cpp
  dreamcast/elf.cpp
  settle/capture.cpp
  settle/question.cpp
  settle/g400.cpp
  settle/geforce.cpp
  settle/report.cpp
  voodoo/list.cpp
)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(built ${CMAKE_CURRENT_BINARY_DIR})
set(embedded ${here}/direct3d/README.txt ${here}/dreamcast/README.txt ${here}/voodoo/README.txt)

# The guests are the same whatever the host is, so a cross build takes the build machine's tools.
if(RETROBUMP_PLAYERS)
  find_program(RETROBUMP_WIN32_CC NAMES i686-w64-mingw32-gcc-win32 i686-w64-mingw32-gcc
               REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  find_program(RETROBUMP_NASM nasm REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  find_program(RETROBUMP_SH4_AS sh4-linux-gnu-as REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  find_program(RETROBUMP_SH4_OBJCOPY sh4-linux-gnu-objcopy REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  file(MAKE_DIRECTORY ${built}/direct3d ${built}/dreamcast ${built}/voodoo)

  add_custom_command(OUTPUT direct3d/PLAY.EXE DEPENDS direct3d/guest.c direct3d/guest.options VERBATIM
    COMMAND ${RETROBUMP_WIN32_CC} -march=pentium ${here}/direct3d/guest.c
            @${here}/direct3d/guest.options -o direct3d/PLAY.EXE)
  add_custom_command(OUTPUT voodoo/PLAY.COM DEPENDS voodoo/guest.asm VERBATIM
    COMMAND ${RETROBUMP_NASM} -f bin ${here}/voodoo/guest.asm -o voodoo/PLAY.COM)
  add_custom_command(OUTPUT dreamcast/guest.bin DEPENDS dreamcast/guest.s VERBATIM
    COMMAND ${RETROBUMP_SH4_AS} --little --isa=sh4 ${here}/dreamcast/guest.s -o dreamcast/guest.o
    COMMAND ${RETROBUMP_SH4_OBJCOPY} -O binary dreamcast/guest.o dreamcast/guest.bin)
  list(APPEND embedded ${built}/direct3d/PLAY.EXE ${built}/voodoo/PLAY.COM ${built}/dreamcast/guest.bin)
endif()

list(JOIN embedded | files)
add_custom_command(OUTPUT embedded.cpp DEPENDS ${embedded} Embed.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded.cpp "-DFILES=${files}" -P ${here}/Embed.cmake)
add_library(retrobump_guests OBJECT ${built}/embedded.cpp)
target_link_libraries(retrobump_guests PRIVATE retrobump_lanes)
target_compile_options(retrobump_guests PRIVATE -Wno-overlength-strings)
target_sources(retrobump_library PRIVATE $<TARGET_OBJECTS:retrobump_guests>)

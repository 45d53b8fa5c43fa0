# A project of its own, as a user's would be. It needs an installed retrobump, unless a project that
# embeds retrobump adds this folder.
cmake_minimum_required(VERSION 3.25)
project(retrobump_examples LANGUAGES C CXX)

if(NOT TARGET retrobump::chips)
  find_package(retrobump 0.2 REQUIRED)
endif()

add_subdirectory(emulator)
add_subdirectory(replay)
if(TARGET retrobump::retrobump)
  add_subdirectory(c)
  add_subdirectory(horizon)
endif()

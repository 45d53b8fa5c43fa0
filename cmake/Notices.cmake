# The licence notice of each library that retrobump is compiled against, of its typeface, and of any
# further packages named. Much of their code lies in headers, and so is part of what we hand out.
function(retrobump_find_notices result)
  file(STRINGS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../scripts/packages.txt lines REGEX "^library ")
  string(REGEX MATCHALL "[^ ;]+-dev" packages "${lines}")
  list(APPEND packages ${ARGN} fonts-roboto-unhinted)
  # Debian keeps them here. Whoever packages for another system has that system's to add.
  list(TRANSFORM packages REPLACE .+ /usr/share/doc/\\0/copyright)
  file(GLOB notices ${packages})
  set(${result} ${notices} PARENT_SCOPE)
endfunction()

function(retrobump_install_notices destination)
  retrobump_find_notices(notices ${ARGN})
  foreach(notice IN LISTS notices)
    string(REGEX REPLACE ".*/(.+)/copyright" \\1 package ${notice})
    file(REAL_PATH ${notice} notice)
    install(FILES ${notice} DESTINATION ${destination} RENAME ${package}.txt)
  endforeach()
  # The typeface's notice only refers to this one.
  install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION ${destination}
          RENAME Apache-2.0.txt OPTIONAL)
endfunction()

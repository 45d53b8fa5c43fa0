# Which source files can be compiled as one unit, though each has private names of its own.
# The build and scripts/lint both use this. It relies on the layout that clang-format gives.
cmake_policy(VERSION 3.25)

# A declaration starts in the first column, and its name comes just before ( = or {.
function(retrobump_declared_names result text)
  string(REGEX REPLACE "\n(namespace|template|static_assert|TEST_CASE)[^\n]*| final| :[^\n]*" " ="
         text "${text}")
  string(REGEX MATCHALL "\n[A-Za-z][^\n(={]*[(={]" names "${text}")
  list(TRANSFORM names REPLACE "^.*[^A-Za-z0-9_]([A-Za-z0-9_]+) *[(={]$" "\\1")
  set(${result} "${names}" PARENT_SCOPE)
endfunction()

# Reads a file into these variables:
#   <file>_includes    the project's headers that it names
#   <file>_namespace   the namespace that it opens first
#   <file>_words       the unqualified names that it uses, and *
#   <file>_declared    the names that it declares outside classes and functions
#   <file>_private     those in its unnamed namespaces, or * if it has a using-directive; and its
#                      inner namespaces
function(retrobump_read_names file)
  file(READ ${file} text)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  string(REGEX MATCHALL "#include \"[^\"]*/[^\"]*" includes "${text}")
  list(TRANSFORM includes REPLACE "#include \"" "${root}/")
  set(${file}_includes "${includes}" PARENT_SCOPE)

  string(REPLACE "\n}  // namespace\n" "\n@\n" text "${text}")
  string(REGEX REPLACE "//[^\n]*|#include[^\n]*|\"[^\"\n]*\"|[][\\]" "" text "\n${text}")
  string(REPLACE ";" "=" text "${text}")
  string(REGEX REPLACE "::(inline )?RETROBUMP_BACKEND {" " {" text "${text}")
  string(REGEX MATCH "\nnamespace ([a-z0-9_:]+) {" opening "${text}")
  set(${file}_namespace "${CMAKE_MATCH_1}" PARENT_SCOPE)

  retrobump_declared_names(declared "${text}")
  set(${file}_declared "${declared}" PARENT_SCOPE)
  string(REGEX MATCHALL "\nnamespace {[^@]*|\n(using|static) [^\n]*" private "${text}")
  retrobump_declared_names(private "${private}")
  if(text MATCHES "\n(using namespace|#define) ")
    set(private *)
  endif()
  if(NOT file MATCHES "cpp$")
    set(private "")
  endif()
  # An inner namespace hides an outer one of the same name.
  string(REGEX MATCHALL "\nnamespace [a-z0-9_]+ {" inner "${text}")
  list(TRANSFORM inner REPLACE "\nnamespace | {" "")
  list(REMOVE_ITEM inner retrobump)
  list(APPEND private ${inner})
  set(${file}_private "${private}" PARENT_SCOPE)

  string(REGEX REPLACE "(\\.|->|::)[A-Za-z0-9_]+" "" text "${text}")
  string(REGEX MATCHALL "[A-Za-z0-9_]+" words "${text}")
  list(REMOVE_DUPLICATES words)
  set(${file}_words * ${words} PARENT_SCOPE)
endfunction()

# Sets `clashes` if a private name of `file` is among the `words` or the `declared` names of any of
# the `others` that is in its namespace, or in one within that.
function(retrobump_find_clash file names others)
  set(private "${${file}_private}")
  if(clashes OR private STREQUAL "")
    return()
  endif()
  foreach(other IN LISTS others)
    if("${${other}_namespace}" MATCHES "^${${file}_namespace}" OR
       (other MATCHES "cpp$" AND "${${file}_namespace}" MATCHES "^${${other}_namespace}"))
      set(unmet ${private})
      list(REMOVE_ITEM unmet ${${other}_${names}} "")
      if(NOT "${unmet}" STREQUAL "${private}")
        set(clashes TRUE PARENT_SCOPE)
        return()
      endif()
    endif()
  endforeach()
endfunction()

# Sets `clashes` if `file`, or a header that it is the first to include, would mean something else
# after the files and headers in `earlier`.
function(retrobump_find_clash_after file earlier)
  set(new_parts ${${file}_parts})
  list(REMOVE_ITEM new_parts ${earlier})
  set(strangers ${earlier})
  list(REMOVE_ITEM strangers ${${file}_parts})
  retrobump_find_clash(${file} declared "${strangers}")
  foreach(stranger IN LISTS strangers)
    if(NOT "${${stranger}_private}" STREQUAL "")
      retrobump_find_clash(${stranger} words "${new_parts}")
    endif()
  endforeach()
  set(clashes ${clashes} PARENT_SCOPE)
endfunction()

# Gives a list of batches, each with its files in order and | between them. A file joins the first
# batch that it can, at the end or else at the start.
function(retrobump_plan_batches result most_files)
  set(batches "")
  foreach(file IN LISTS ARGN)
    set(parts "")
    set(waiting ${file})
    while(waiting)
      list(POP_FRONT waiting part)
      list(APPEND parts ${part})
      if(NOT DEFINED ${part}_words AND EXISTS ${part})
        retrobump_read_names(${part})
      endif()
      list(APPEND waiting ${${part}_includes})
      list(REMOVE_ITEM waiting ${parts})
    endwhile()
    set(${file}_parts ${parts})

    set(home ${file})
    set(place APPEND)
    foreach(batch IN LISTS batches)
      list(LENGTH ${batch}_files count)
      if(count EQUAL most_files)
        continue()
      endif()
      set(clashes FALSE)
      retrobump_find_clash_after(${file} "${${batch}_contents}")
      set(place APPEND)
      if(clashes)
        set(clashes FALSE)
        set(place PREPEND)
        foreach(later IN LISTS ${batch}_files)
          if(NOT clashes)
            retrobump_find_clash_after(${later} "${parts}")
          endif()
        endforeach()
      endif()
      if(NOT clashes)
        set(home ${batch})
        break()
      endif()
    endforeach()
    if(home STREQUAL file)
      list(APPEND batches ${file})
    endif()
    list(${place} ${home}_files ${file})
    list(APPEND ${home}_contents ${parts})
    list(REMOVE_DUPLICATES ${home}_contents)
  endforeach()

  set(plan "")
  foreach(batch IN LISTS batches)
    list(JOIN ${batch}_files | files)
    list(APPEND plan ${files})
  endforeach()
  set(${result} ${plan} PARENT_SCOPE)
endfunction()

# cmake -DFILES=<list> -P PlanBatches.cmake prints one batch a line.
if(CMAKE_SCRIPT_MODE_FILE)
  retrobump_plan_batches(plan 16 ${FILES})
  list(JOIN plan "\n" lines)
  string(REPLACE | " " lines "${lines}")
  execute_process(COMMAND ${CMAKE_COMMAND} -E echo "${lines}")
endif()

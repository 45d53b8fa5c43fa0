# Builds the typeface of the sheets into a target, so that they look the same on every machine.
function(retrobump_embed_typeface target)
  # A font is the same for every system, so a cross build takes the build machine's.
  find_file(RETROBUMP_TYPEFACE Roboto-Regular.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF
    DOC "The TrueType file that sheets are set in")
  set(source ${PROJECT_BINARY_DIR}/typeface_file.cpp)
  file(SHA256 ${RETROBUMP_TYPEFACE} digest)
  file(SHA256 ${CMAKE_CURRENT_FUNCTION_LIST_FILE} recipe)
  string(APPEND digest ${recipe})
  if(NOT EXISTS ${source} OR NOT digest STREQUAL RETROBUMP_TYPEFACE_DIGEST)
    file(READ ${RETROBUMP_TYPEFACE} digits HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes "${digits}")
    file(WRITE ${source} "namespace retrobump {
extern const unsigned char kTypefaceFile[];
const unsigned char kTypefaceFile[] = {${bytes}};
extern const int kTypefaceFileSize = sizeof kTypefaceFile;
}\n")
    set(RETROBUMP_TYPEFACE_DIGEST ${digest} CACHE INTERNAL "")
  endif()
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

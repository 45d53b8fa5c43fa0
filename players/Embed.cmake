# cmake -DOUTPUT=FILE.cpp -DFILES=A|B -P Embed.cmake: defines embedded_file() of embedded.hpp. Each
# file goes by its own name and its folder's.
string(REPLACE | ";" FILES "${FILES}")
set(cases "")
foreach(file IN LISTS FILES)
  string(REGEX MATCH "[^/]+/[^/]+$" name "${file}")
  file(SIZE "${file}" size)
  file(READ "${file}" digits HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" bytes "${digits}")
  string(APPEND cases "  if (name == \"${name}\") return {\"${bytes}\", ${size}};\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"players/embedded.hpp\"
std::string_view retrobump::players::embedded_file(std::string_view name) {
${cases}  return {};
}
")

# Writes OUTPUT, which holds the text of each of FILES. So the command, or any program that links the
# simulator, can build a model wherever it is installed.
set(text "#include \"on_demand/model_cache.hpp\"\n\n")
string(APPEND text "std::vector<weft::SourceFile> weft::embedded_sources() {\n  return {\n")
foreach(path IN LISTS FILES)
  cmake_path(GET path FILENAME name)
  file(READ ${path} contents)
  string(APPEND text "{\"${name}\", R\"weft_source(${contents})weft_source\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${text}  };\n}\n")

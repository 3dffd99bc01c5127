# Gathers the files that Verilator wrote in FOLDER, whose names are not known beforehand, into
# fast.cpp (run every cycle) and slow.cpp (run once).
file(GLOB files RELATIVE ${FOLDER} ${FOLDER}/*.cpp)
foreach(file IN LISTS files)
  if(file MATCHES "__(Slow|Syms)")
    string(APPEND slow "#include \"${file}\"\n")
  else()
    string(APPEND fast "#include \"${file}\"\n")
  endif()
endforeach()
file(WRITE ${FOLDER}/fast.cpp "${fast}")
file(WRITE ${FOLDER}/slow.cpp "${slow}")

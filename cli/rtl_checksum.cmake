# Writes rtl_checksum.cpp in the working folder, from the contents of FILES.
foreach(file IN LISTS FILES)
  file(SHA256 "${file}" hash)
  string(SHA256 checksum "${checksum}${hash}")
endforeach()
string(SUBSTRING ${checksum} 0 8 checksum)
file(WRITE rtl_checksum.cpp
     "namespace weft::cli {\nconst char* rtl_checksum() { return \"${checksum}\"; }\n}\n")

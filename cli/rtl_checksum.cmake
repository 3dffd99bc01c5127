# Writes rtl_checksum.cpp in the working folder, from the contents of FILES and of ROUTER_FILES.
function(checksum_function name files)
  foreach(file IN LISTS files)
    file(SHA256 "${file}" hash)
    string(SHA256 checksum "${checksum}${hash}")
  endforeach()
  string(SUBSTRING ${checksum} 0 8 checksum)
  set(${name} "const char* ${name}() { return \"${checksum}\"; }" PARENT_SCOPE)
endfunction()

checksum_function(rtl_checksum "${FILES}")
checksum_function(router_rtl_checksum "${ROUTER_FILES}")
file(WRITE rtl_checksum.cpp "namespace weft::cli {\n${rtl_checksum}\n${router_rtl_checksum}\n}\n")

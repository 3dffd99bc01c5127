# What the RISC-V node needs: its core, and a compiler for its firmware and programs.

option(WEFT_RISCV "Build the RISC-V node, whose core is downloaded from PyPI" ON)
if(NOT WEFT_RISCV)
  return()
endif()

function(weft_riscv_missing what)
  message(FATAL_ERROR "The RISC-V node ${what}\n"
                      "Run scripts/setup, or configure with -DWEFT_RISCV=OFF to do without it.")
endfunction()

find_program(WEFT_RISCV_CXX riscv64-unknown-elf-g++)
find_program(WEFT_RISCV_OBJCOPY riscv64-unknown-elf-objcopy)
if(NOT WEFT_RISCV_CXX OR NOT WEFT_RISCV_OBJCOPY)
  weft_riscv_missing("needs riscv64-unknown-elf-g++ and its binutils.")
endif()

# Installs the core under the build folder, once for each pin, and gives the path of its Verilog.
function(weft_install_picorv32 requirements result)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${requirements})
  file(SHA1 ${requirements} pin)
  set(folder ${PROJECT_BINARY_DIR}/picorv32/${pin})
  set(core ${folder}/pythondata_cpu_picorv32/verilog/picorv32.v)
  if(NOT EXISTS ${core})
    message(STATUS "Installing PicoRV32 from PyPI into ${folder}")
    execute_process(
      COMMAND python3 -m pip install --quiet --disable-pip-version-check --no-compile --no-deps
              --require-hashes --upgrade --target ${folder} --requirement ${requirements}
      OUTPUT_VARIABLE output ERROR_VARIABLE output RESULT_VARIABLE status)
    if(NOT EXISTS ${core})
      weft_riscv_missing("needs its core, which pip could not install (${status}):\n${output}")
    endif()
  endif()
  set(${result} ${core} PARENT_SCOPE)
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/riscv_image.cmake)

# This file is installed too, with the firmware beside it as it is here.

# weft_riscv_image(NAME SOURCES files... [OPTIONS compiler-flags...] [RESIDENT])
# builds a program for the node as NAME.elf and NAME.bin in the build folder's riscv/, and makes the
# library NAME, whose header NAME.hpp declares std::span<const std::byte> weft::images::NAME().
function(weft_riscv_image name)
  cmake_parse_arguments(ARG "RESIDENT" "" "SOURCES;OPTIONS" ${ARGN})
  find_program(WEFT_RISCV_CXX riscv64-unknown-elf-g++ REQUIRED)
  find_program(WEFT_RISCV_OBJCOPY riscv64-unknown-elf-objcopy REQUIRED)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  set(runtime ${root}/firmware/riscv/runtime)
  set(folder ${PROJECT_BINARY_DIR}/riscv)
  set(kind program)
  if(ARG_RESIDENT)
    set(kind resident)
  endif()
  set(machine -march=rv32i -mabi=ilp32)
  set(flags ${machine} -O2 -g -ffreestanding -ffunction-sections -fdata-sections -std=c++20
            -fno-exceptions -fno-rtti -fno-threadsafe-statics -fno-use-cxa-atexit -Wall -Wextra
            -Wshadow -I${root}/firmware/include ${ARG_OPTIONS})
  if(WEFT_WERROR)
    list(APPEND flags -Werror)
  endif()

  file(MAKE_DIRECTORY ${folder}/${name})
  set(objects)
  foreach(source IN LISTS ARG_SOURCES ITEMS ${runtime}/${kind}_start.S ${runtime}/support.cpp)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source FILENAME file)
    list(LENGTH objects number)
    set(object ${folder}/${name}/${number}-${file}.o)
    add_custom_command(
      OUTPUT ${object}
      COMMAND ${WEFT_RISCV_CXX} ${flags} -MD -MF ${object}.d -c ${source} -o ${object}
      DEPENDS ${source}
      DEPFILE ${object}.d
      COMMENT "Compiling ${file} for RV32"
      VERBATIM)
    list(APPEND objects ${object})
  endforeach()

  set(stem ${folder}/${name})
  add_custom_command(
    OUTPUT ${stem}.elf ${stem}.bin ${stem}.cpp
    COMMAND ${WEFT_RISCV_CXX} ${machine} -nostdlib -Wl,--gc-sections,--no-warn-rwx-segments
            -T ${runtime}/${kind}.ld ${objects} -lgcc -o ${stem}.elf
    COMMAND ${WEFT_RISCV_OBJCOPY} -O binary ${stem}.elf ${stem}.bin
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DSTEM=${stem} -P ${root}/cmake/embed_image.cmake
    DEPENDS ${objects} ${runtime}/${kind}.ld ${root}/cmake/embed_image.cmake
    COMMENT "Linking ${name} for RV32"
    VERBATIM)
  file(CONFIGURE OUTPUT ${stem}/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <cstddef>
#include <span>
namespace weft::images {
std::span<const std::byte> @name@();
}
]])
  add_library(${name} STATIC ${stem}.cpp)
  target_include_directories(${name} SYSTEM PUBLIC $<BUILD_INTERFACE:${stem}>)
  target_compile_features(${name} PUBLIC cxx_std_20)
endfunction()

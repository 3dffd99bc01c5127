# The `lint` target: clang-format, ShellCheck, Ruff, mypy, clang-tidy, the RTL's own lint and the
# check for stale generated files. Files are found, not listed, so new ones need no change here.

# Looked for when linting, so that installing them needs no new configuration.
add_custom_target(lint-tools
  COMMAND sh -c "for tool in clang-format clang-tidy shellcheck; do command -v $tool >/dev/null \
|| { echo \"lint needs $tool: run scripts/setup lint\" >&2; exit 1; }; done"
  COMMENT "Looking for the lint tools"
  VERBATIM)

set(find_our_files
  find . -mindepth 1 -type d ( -name .git -o -exec test -e {}/CMakeCache.txt $<SEMICOLON> ) -prune
  -o -type f)
add_custom_target(lint-format
  COMMAND ${find_our_files} -regex [[.*\.\([ch]\(pp\)?\|js\)]] -exec clang-format --dry-run --Werror {} +
  COMMENT "clang-format"
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
add_custom_target(lint-shell
  COMMAND ${find_our_files}
          ( -name *.sh -o -perm -u+x -exec grep -qIE "^#!.*[/ ](ba)?sh" {} $<SEMICOLON> )
          -exec shellcheck --external-sources {} +
  COMMENT "shellcheck"
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
add_custom_target(lint-python
  COMMAND ${find_our_files} -name *.py -exec ${WEFT_PYTHON_TOOLS}/ruff check --quiet --no-cache {} +
  COMMAND ${find_our_files} -name *.py -exec ${WEFT_PYTHON_TOOLS}/ruff format --quiet --no-cache --diff {} +
  COMMAND ${find_our_files} -name *.py
          -exec ${WEFT_PYTHON_TOOLS}/mypy --strict --cache-dir ${PROJECT_BINARY_DIR}/lint/mypy {} +
  COMMENT "ruff and mypy"
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  VERBATIM)
add_dependencies(lint-python python-tools)

function(weft_targets_below folder result)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  get_property(subfolders DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    weft_targets_below(${subfolder} more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# A rule for one source, which runs again only when it, a header of its or the checks change.
function(weft_tidy_rule source stamp)
  cmake_path(GET stamp PARENT_PATH stamp_folder)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
  string(REPLACE " " "\\ " depfile_target ${stamp})
  add_custom_command(
    OUTPUT ${stamp}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${stamp_folder}
    # Delayed parsing skips the library templates that a file never uses: a quarter of the time.
    # clang-tidy drops the usual -M flags, hence -Wp.
    COMMAND clang-tidy --quiet -p ${PROJECT_BINARY_DIR} --config-file=${PROJECT_SOURCE_DIR}/.clang-tidy
            --extra-arg=-fdelayed-template-parsing
            --extra-arg=-fno-caret-diagnostics --extra-arg=-Wno-unknown-warning-option
            --extra-arg=-Wp,-dependency-file,${stamp}.d,-MT,${depfile_target} ${source}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${source} ${PROJECT_SOURCE_DIR}/.clang-tidy
    DEPFILE ${stamp}.d
    COMMENT "clang-tidy ${name}"
    VERBATIM)
endfunction()

function(weft_add_tidy_target)
  weft_targets_below(${PROJECT_SOURCE_DIR} targets)
  set(stamps)
  set(generators)  # they write headers that our code includes
  foreach(target IN LISTS targets)
    get_target_property(folder ${target} SOURCE_DIR)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX [[\.cpp$]])
    get_target_property(joined ${target} UNITY_BUILD)
    get_target_property(optional ${target} EXCLUDE_FROM_ALL)
    if(joined)
      get_target_property(built ${target} BINARY_DIR)
      set(stamp ${PROJECT_BINARY_DIR}/lint/${target}.tidy)
      weft_tidy_rule(${built}/CMakeFiles/${target}.dir/Unity/unity_0_cxx.cxx ${stamp})
      list(APPEND stamps ${stamp})
      continue()
    endif()
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder} NORMALIZE)
      get_source_file_property(generated ${source} TARGET_DIRECTORY ${target} GENERATED)
      cmake_path(IS_PREFIX PROJECT_SOURCE_DIR ${source} in_source_tree)
      cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${source} in_build_tree)
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE name)
      set(stamp ${PROJECT_BINARY_DIR}/lint/${name}.tidy)
      if(generated AND NOT optional) # a netlist's model would need synthesis
        list(APPEND generators ${target})
      elseif(in_source_tree AND NOT in_build_tree AND NOT stamp IN_LIST stamps)
        weft_tidy_rule(${source} ${stamp})
        list(APPEND stamps ${stamp})
      endif()
    endforeach()
  endforeach()
  add_custom_target(lint-tidy DEPENDS ${stamps})
  add_dependencies(lint-tidy lint-tools ${generators})
endfunction()

# Deferred until every folder has declared its targets.
cmake_language(DEFER CALL weft_add_tidy_target)

if(CMAKE_GENERATOR MATCHES "Ninja")
  add_custom_target(lint)
  add_dependencies(lint lint-tidy)
else()
  # Make runs one job at a time unless told.
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  add_custom_target(lint
    COMMAND ${CMAKE_COMMAND} -E env --unset=MAKEFLAGS
            ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --parallel ${cores} --target lint-tidy
    VERBATIM)
endif()
add_dependencies(lint-format lint-tools)
add_dependencies(lint-shell lint-tools)
add_dependencies(lint lint-format lint-shell lint-python lint-registers lint-rtl lint-on-demand)

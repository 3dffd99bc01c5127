# The pictures are committed, so that the manual can be read without building anything.
set(python ${WEFT_PYTHON_TOOLS}/python -B)
set(tools ${CMAKE_CURRENT_SOURCE_DIR})

add_custom_target(figures COMMAND ${python} ${tools}/draw_figures.py $<TARGET_FILE:weft> VERBATIM)
add_custom_target(check-manual
  COMMAND ${python} ${tools}/check_flags.py $<TARGET_FILE:weft>
  COMMAND ${python} ${tools}/draw_figures.py $<TARGET_FILE:weft> --check --quick
  VERBATIM)
add_custom_target(check-manual-long
  COMMAND ${python} ${tools}/draw_figures.py $<TARGET_FILE:weft> --check
  VERBATIM)
add_custom_target(lint-pages COMMAND ${python} ${tools}/check_pages.py VERBATIM)

add_dependencies(figures python-tools weft)
add_dependencies(check-manual python-tools weft)
add_dependencies(check-manual-long python-tools weft)
add_dependencies(lint-pages python-tools)
add_dependencies(lint lint-pages)

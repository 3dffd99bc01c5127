add_test(NAME Scripts.FlashFailsUnlessTheFpgaIsConfigured
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_flash)
add_test(NAME Scripts.SubmitKeepsToTheClustersArrayLimit
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_submit)

if(WEFT_VARIANT OR NOT WEFT_INSTALL)
  return()
endif()

add_test(NAME Packaging.AMovedInstallationServesOutsideProjects
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_install ${PROJECT_BINARY_DIR} ${VERILATOR_BIN})
add_test(NAME Packaging.WeftIsAGoodGuest
         COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_SOURCE_DIR}/guest -B guest -DWEFT_RISCV=OFF
                 -DCMAKE_BUILD_TYPE= -Dverilator_DIR=${verilator_DIR})
set_tests_properties(
  Packaging.AMovedInstallationServesOutsideProjects Packaging.WeftIsAGoodGuest
  PROPERTIES TIMEOUT 600 ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CMAKE_GENERATOR=${CMAKE_GENERATOR}")

# Every part in Icarus, which has unknowns. The collisions variant runs these too.
if(WEFT_VARIANT AND NOT WEFT_VARIANT STREQUAL collisions)
  return()
endif()

set(sources ${WEFT_RTL} ${WEFT_NODE_RTL} ${WEFT_BOARDS_RTL} ${WEFT_ROUTER_RTL})
list(REMOVE_DUPLICATES sources)
# Icarus must read the packages first.
set(packages ${sources})
list(FILTER packages INCLUDE REGEX "_pkg\\.sv$")
list(REMOVE_ITEM sources ${packages})
set(helpers test_bridge.sv test_clock.sv test_host.sv test_memory.sv test_nodes.sv test_service.sv)
set(run_bench python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/run_bench.py)

# weft_bench(NAME TOP [PARAMETER=VALUE...]) is a test. weft_long_bench joins four-state-long instead.
function(weft_bench name top)
  add_test(NAME FourState.${name}
           COMMAND ${run_bench} ${top} ${ARGN} ${packages} ${sources} ${helpers} ${top}.sv
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(FourState.${name} PROPERTIES TIMEOUT 600)
endfunction()

add_custom_target(four-state-long)
function(weft_long_bench name top)
  add_custom_target(four-state-${name}
                    COMMAND ${run_bench} ${top} ${ARGN} ${packages} ${sources} ${helpers} ${top}.sv
                    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
  add_dependencies(four-state-long four-state-${name})
endfunction()

weft_bench(Link link_bench)
weft_bench(Element element_bench)
weft_bench(PairOfFourPortsWithPairedBanks element_bench SHADOWED=1 PORTS=4 PAIRED_BANKS=1)
weft_bench(SwitchBoard board_bench)
weft_bench(Crossbar crossbar_bench)
weft_bench(CrossbarOfTwoGroups crossbar_bench PORTS=11)
foreach(seed 1 2)
  weft_bench(ElementInAStorm/${seed} element_bench STORM=${seed})
  weft_bench(CrossbarInAStorm/${seed} crossbar_bench STORM=${seed} PORTS=5)
endforeach()
weft_bench(AdaptersOnACrossbar adapter_bench CROSSBAR=1)
weft_bench(AdaptersOnAnElement adapter_bench CROSSBAR=0 CHANNEL=1)
foreach(channel 0 1)
  weft_bench(NonSecureAdapters/${channel} adapter_bench NON_SECURE=1 CHANNEL=${channel})
endforeach()
weft_bench(CrossbarDesign traffic_bench FABRIC=1)
weft_bench(ElementDesign traffic_bench FABRIC=2)
weft_bench(Routers router_bench)
weft_bench(RoutersByAge router_bench VCS=3 DEPTH=3 TIME_BITS=10)
weft_bench(RoutersOfOneChannelWithConstantTables router_bench VCS=1 DEPTH=5 CONSTANT_TABLES=1)
weft_long_bench(crossbar-62 crossbar_bench PORTS=62)
weft_long_bench(omega-design traffic_bench FABRIC=3 NODES=16)

if(WEFT_RISCV)
  set(stem ${CMAKE_CURRENT_BINARY_DIR}/node)
  set(images ${stem}0.hex ${stem}1.hex ${stem}2.hex ${stem}3.hex)
  add_custom_command(OUTPUT ${images} COMMAND weft_cluster_images ${stem}
                     DEPENDS weft_cluster_images VERBATIM)
  add_custom_target(four-state-images ALL DEPENDS ${images})
  weft_text_parameter(${stem} "" text)
  weft_bench(RiscvNodes riscv_bench IMAGES=${text})
  weft_bench(ClusterDesign cluster_bench IMAGES=${text})
  weft_long_bench(cluster-design cluster_bench IMAGES=${text} WHOLE_SELF_TEST=1)
  add_dependencies(four-state-cluster-design four-state-images)
else()
  add_custom_target(four-state-images)
endif()

add_test(NAME FourState.TheExample
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_example ${CMAKE_CURRENT_BINARY_DIR}/two_nodes)

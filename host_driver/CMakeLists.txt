weft_library(weft_host_driver
  src/bytes.cpp
  src/collectives/broadcast.cpp
  src/collectives/collective.cpp
  src/collectives/counter.cpp
  src/collectives/exchanges.cpp
  src/collectives/group.cpp
  src/collectives/halving.cpp
  src/collectives/pipelines.cpp
  src/collectives/reductions.cpp
  src/collectives/splitting.cpp
  src/engine.cpp
  src/errors.cpp
  src/heap.cpp
  src/inbox.cpp
  src/incarnations.cpp
  src/link_news.cpp
  src/membership.cpp
  src/names.cpp
  src/node.cpp
  src/obligations.cpp
  src/operations.cpp
  src/orders.cpp
  src/outbox.cpp
  src/partition.cpp
  src/pending.cpp
  src/program_control.cpp
  src/region.cpp
  src/remote_memory.cpp
  src/restart.cpp
  src/sender.cpp
  src/tagged_endpoint.cpp
  src/traffic.cpp)
target_link_libraries(weft_host_driver PUBLIC weft_fabric)
# Programs spend their time in the simulator, and this compiles in half the time.
target_compile_options(weft_host_driver PRIVATE -O1)

weft_library(weft_fault_manager src/faults/diagnosis.cpp src/faults/fault_manager.cpp
             src/faults/route_loads.cpp src/faults/survey.cpp)
target_link_libraries(weft_fault_manager PUBLIC weft_fabric)
target_compile_options(weft_fault_manager PRIVATE -O1)

weft_library(weft_board src/board/board.cpp src/board/board_device.cpp src/board/bridge.cpp
             src/board/frames.cpp src/board/meter.cpp src/board/serial_port.cpp
             src/board/traffic.cpp)
target_link_libraries(weft_board PUBLIC weft_fabric)
target_compile_options(weft_board PRIVATE -O1)

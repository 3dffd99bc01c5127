weft_test(topology_test
  SOURCES anynet_test.cpp anynet_routes_test.cpp crossbar_test.cpp detour_test.cpp
          link_load_test.cpp picture_test.cpp
          route_check_test.cpp routes_test.cpp wiring_test.cpp
  LIBRARIES weft_topology)

# The checker is given routes that the public interface cannot make.
target_include_directories(topology_test PRIVATE ${PROJECT_SOURCE_DIR}/topology/src)

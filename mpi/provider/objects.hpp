// libfabric's objects, each of which is a table of functions. A rank has one endpoint and one
// completion queue, and an address is a rank's number.
#pragma once

#include <rdma/fabric.h>

namespace weft::mpi {

int open_fabric(fi_fabric_attr* attributes, fid_fabric** fabric, void* context);

}  // namespace weft::mpi

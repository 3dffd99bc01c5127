#pragma once

namespace weft::mpi {

// While this is set, libc gives the thread this computer's time.
inline constinit thread_local bool thread_has_real_time = false;

}  // namespace weft::mpi

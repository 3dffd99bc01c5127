// What `weft mpirun` reports of a job that has run to its end.
#pragma once

#include <string>

#include "launcher/job.hpp"
#include "shared/common_flags.hpp"
#include "shared/reporting.hpp"

namespace weft::cli {

// Gives a notice for each reason to doubt its times.
void notice_doubts(const mpi::Job& job, const mpi::JobResult& result);

Results results_of_job(const mpi::Job& job, const mpi::JobResult& result,
                       const RoutedTopology& network, const MachineOptions& options);

void add_calls(Results& results, const mpi::CallRecord& record);  // as the table "calls"

std::string summary_line(const mpi::Job& job, const mpi::JobResult& result,
                         const Topology& topology);

}  // namespace weft::cli

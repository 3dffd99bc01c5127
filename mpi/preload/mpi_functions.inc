// The functions of MPI that may send, receive or wait. A COUNTED one also has a form for large
// counts, whose name ends in _c. So has a SENDING one, whose seventh argument is a send's request.
// Any function that is neither here nor in mpi_functions.cpp counts as the program's own work.

// Polls
CALL(Test, kPoll) CALL(Testall, kPoll) CALL(Testany, kPoll) CALL(Testsome, kPoll)
CALL(Iprobe, kPoll) CALL(Improbe, kPoll) CALL(Parrived, kPoll) CALL(Request_get_status, kPoll)
CALL(Request_get_status_all, kPoll) CALL(Request_get_status_any, kPoll)
CALL(Request_get_status_some, kPoll) CALL(Win_test, kPoll) CALL(Win_sync, kPoll)

// Messages
COUNTED(Send, kMessage) COUNTED(Bsend, kMessage) COUNTED(Rsend, kMessage)
COUNTED(Ssend, kSynchronous) COUNTED(Recv, kMessage) COUNTED(Irecv, kMessage)
COUNTED(Mrecv, kMessage) COUNTED(Imrecv, kMessage) COUNTED(Sendrecv, kMessage)
COUNTED(Sendrecv_replace, kMessage) COUNTED(Isendrecv, kMessage)
COUNTED(Isendrecv_replace, kMessage) CALL(Probe, kMessage) CALL(Mprobe, kMessage)
SENDING(Isend, kMessage) SENDING(Ibsend, kMessage) SENDING(Irsend, kMessage)
SENDING(Issend, kSynchronous) SENDING(Send_init, kOther) SENDING(Bsend_init, kOther)
SENDING(Rsend_init, kOther) SENDING(Ssend_init, kOther) CALL(Start, kMessage)
CALL(Startall, kMessage) CALL(Wait, kOther) CALL(Waitall, kOther) CALL(Waitany, kOther)
CALL(Waitsome, kOther) CALL(Pready, kOther) CALL(Pready_list, kOther) CALL(Pready_range, kOther)
CALL(Buffer_flush, kOther) COUNTED(Buffer_detach, kOther)

// Collectives
CALL(Barrier, kOther) CALL(Ibarrier, kOther) COUNTED(Allgather, kOther) COUNTED(Iallgather, kOther)
COUNTED(Allgatherv, kOther) COUNTED(Iallgatherv, kOther) COUNTED(Allreduce, kOther)
COUNTED(Iallreduce, kOther) COUNTED(Alltoall, kOther) COUNTED(Ialltoall, kOther)
COUNTED(Alltoallv, kOther) COUNTED(Ialltoallv, kOther) COUNTED(Alltoallw, kOther)
COUNTED(Ialltoallw, kOther) COUNTED(Bcast, kOther) COUNTED(Ibcast, kOther) COUNTED(Exscan, kOther)
COUNTED(Iexscan, kOther) COUNTED(Gather, kOther) COUNTED(Igather, kOther) COUNTED(Gatherv, kOther)
COUNTED(Igatherv, kOther) COUNTED(Reduce, kOther) COUNTED(Ireduce, kOther)
COUNTED(Reduce_scatter, kOther) COUNTED(Ireduce_scatter, kOther)
COUNTED(Reduce_scatter_block, kOther) COUNTED(Ireduce_scatter_block, kOther) COUNTED(Scan, kOther)
COUNTED(Iscan, kOther) COUNTED(Scatter, kOther) COUNTED(Iscatter, kOther) COUNTED(Scatterv, kOther)
COUNTED(Iscatterv, kOther) COUNTED(Neighbor_allgather, kOther) COUNTED(Ineighbor_allgather, kOther)
COUNTED(Neighbor_allgatherv, kOther) COUNTED(Ineighbor_allgatherv, kOther)
COUNTED(Neighbor_alltoall, kOther) COUNTED(Ineighbor_alltoall, kOther)
COUNTED(Neighbor_alltoallv, kOther) COUNTED(Ineighbor_alltoallv, kOther)
COUNTED(Neighbor_alltoallw, kOther) COUNTED(Ineighbor_alltoallw, kOther)

// Communicators
CALL(Comm_create, kOther) CALL(Comm_create_group, kOther) CALL(Comm_create_from_group, kOther)
CALL(Comm_dup, kOther) CALL(Comm_dup_with_info, kOther) CALL(Comm_idup, kOther)
CALL(Comm_idup_with_info, kOther) CALL(Comm_split, kOther) CALL(Comm_split_type, kOther)
CALL(Comm_free, kOther) CALL(Comm_disconnect, kOther) CALL(Comm_set_info, kOther)
CALL(Intercomm_create, kOther) CALL(Intercomm_create_from_groups, kOther)
CALL(Intercomm_merge, kOther) CALL(Cart_create, kOther) CALL(Cart_sub, kOther)
CALL(Graph_create, kOther) CALL(Dist_graph_create, kOther) CALL(Dist_graph_create_adjacent, kOther)

// Windows
COUNTED(Win_create, kOther) COUNTED(Win_allocate, kOther) COUNTED(Win_allocate_shared, kOther)
COUNTED(Put, kOther) COUNTED(Get, kOther) COUNTED(Accumulate, kOther)
COUNTED(Get_accumulate, kOther) COUNTED(Rput, kOther) COUNTED(Rget, kOther)
COUNTED(Raccumulate, kOther) COUNTED(Rget_accumulate, kOther) CALL(Win_create_dynamic, kOther)
CALL(Win_free, kOther) CALL(Win_set_info, kOther) CALL(Win_fence, kOther) CALL(Win_post, kOther)
CALL(Win_start, kOther) CALL(Win_complete, kOther) CALL(Win_wait, kOther) CALL(Win_lock, kOther)
CALL(Win_lock_all, kOther) CALL(Win_unlock, kOther) CALL(Win_unlock_all, kOther)
CALL(Win_flush, kOther) CALL(Win_flush_all, kOther) CALL(Win_flush_local, kOther)
CALL(Win_flush_local_all, kOther) CALL(Fetch_and_op, kOther) CALL(Compare_and_swap, kOther)

// Files
CALL(File_close, kOther) CALL(File_sync, kOther)
CALL(File_preallocate, kOther) CALL(File_set_size, kOther) CALL(File_set_view, kOther)
CALL(File_set_info, kOther) CALL(File_set_atomicity, kOther) CALL(File_seek_shared, kOther)
CALL(File_read_all_end, kOther) CALL(File_write_all_end, kOther) CALL(File_read_at_all_end, kOther)
CALL(File_write_at_all_end, kOther) CALL(File_read_ordered_end, kOther)
CALL(File_write_ordered_end, kOther) COUNTED(File_read, kOther) COUNTED(File_write, kOther)
COUNTED(File_read_at, kOther) COUNTED(File_write_at, kOther) COUNTED(File_read_shared, kOther)
COUNTED(File_write_shared, kOther) COUNTED(File_iread, kOther) COUNTED(File_iwrite, kOther)
COUNTED(File_iread_at, kOther) COUNTED(File_iwrite_at, kOther) COUNTED(File_iread_shared, kOther)
COUNTED(File_iwrite_shared, kOther) COUNTED(File_read_all, kOther) COUNTED(File_write_all, kOther)
COUNTED(File_read_at_all, kOther) COUNTED(File_write_at_all, kOther)
COUNTED(File_read_ordered, kOther) COUNTED(File_write_ordered, kOther)
COUNTED(File_iread_all, kOther) COUNTED(File_iwrite_all, kOther) COUNTED(File_iread_at_all, kOther)
COUNTED(File_iwrite_at_all, kOther) COUNTED(File_read_all_begin, kOther)
COUNTED(File_write_all_begin, kOther) COUNTED(File_read_at_all_begin, kOther)
COUNTED(File_write_at_all_begin, kOther) COUNTED(File_read_ordered_begin, kOther)
COUNTED(File_write_ordered_begin, kOther)

// Ports, and other jobs
CALL(Comm_accept, kOther) CALL(Comm_connect, kOther) CALL(Comm_join, kOther)
CALL(Publish_name, kOther) CALL(Unpublish_name, kOther) CALL(Lookup_name, kOther)
CALL(Comm_spawn, kOther) CALL(Comm_spawn_multiple, kOther)

// The functions of MPI 3.1 that may send, receive or wait. A SENDING one's seventh argument is a
// send's request. Later versions' functions must not be here, since mpi4py would then believe that
// every MPI has them.

// Polls
CALL(Test, kPoll) CALL(Testall, kPoll) CALL(Testany, kPoll) CALL(Testsome, kPoll)
CALL(Iprobe, kPoll) CALL(Improbe, kPoll) CALL(Request_get_status, kPoll) CALL(Win_test, kPoll)
CALL(Win_sync, kPoll)

// Messages
CALL(Send, kMessage) CALL(Bsend, kMessage) CALL(Rsend, kMessage) CALL(Ssend, kSynchronous)
CALL(Recv, kMessage) CALL(Irecv, kMessage) CALL(Mrecv, kMessage) CALL(Imrecv, kMessage)
CALL(Sendrecv, kMessage) CALL(Sendrecv_replace, kMessage) CALL(Probe, kMessage)
CALL(Mprobe, kMessage) SENDING(Isend, kMessage) SENDING(Ibsend, kMessage) SENDING(Irsend, kMessage)
SENDING(Issend, kSynchronous) SENDING(Send_init, kOther) SENDING(Bsend_init, kOther)
SENDING(Rsend_init, kOther) SENDING(Ssend_init, kOther) CALL(Start, kMessage)
CALL(Startall, kMessage) CALL(Wait, kOther) CALL(Waitall, kOther) CALL(Waitany, kOther)
CALL(Waitsome, kOther) CALL(Buffer_detach, kOther)

// Collectives
CALL(Barrier, kOther) CALL(Ibarrier, kOther) CALL(Allgather, kOther) CALL(Iallgather, kOther)
CALL(Allgatherv, kOther) CALL(Iallgatherv, kOther) CALL(Allreduce, kOther) CALL(Iallreduce, kOther)
CALL(Alltoall, kOther) CALL(Ialltoall, kOther) CALL(Alltoallv, kOther) CALL(Ialltoallv, kOther)
CALL(Alltoallw, kOther) CALL(Ialltoallw, kOther) CALL(Bcast, kOther) CALL(Ibcast, kOther)
CALL(Exscan, kOther) CALL(Iexscan, kOther) CALL(Gather, kOther) CALL(Igather, kOther)
CALL(Gatherv, kOther) CALL(Igatherv, kOther) CALL(Reduce, kOther) CALL(Ireduce, kOther)
CALL(Reduce_scatter, kOther) CALL(Ireduce_scatter, kOther) CALL(Reduce_scatter_block, kOther)
CALL(Ireduce_scatter_block, kOther) CALL(Scan, kOther) CALL(Iscan, kOther) CALL(Scatter, kOther)
CALL(Iscatter, kOther) CALL(Scatterv, kOther) CALL(Iscatterv, kOther)
CALL(Neighbor_allgather, kOther) CALL(Ineighbor_allgather, kOther) CALL(Neighbor_allgatherv, kOther)
CALL(Ineighbor_allgatherv, kOther) CALL(Neighbor_alltoall, kOther) CALL(Ineighbor_alltoall, kOther)
CALL(Neighbor_alltoallv, kOther) CALL(Ineighbor_alltoallv, kOther) CALL(Neighbor_alltoallw, kOther)
CALL(Ineighbor_alltoallw, kOther)

// Communicators
CALL(Comm_create, kOther) CALL(Comm_create_group, kOther) CALL(Comm_dup, kOther)
CALL(Comm_dup_with_info, kOther) CALL(Comm_idup, kOther) CALL(Comm_split, kOther)
CALL(Comm_split_type, kOther) CALL(Comm_free, kOther) CALL(Comm_disconnect, kOther)
CALL(Comm_set_info, kOther) CALL(Intercomm_create, kOther) CALL(Intercomm_merge, kOther)
CALL(Cart_create, kOther) CALL(Cart_sub, kOther) CALL(Graph_create, kOther)
CALL(Dist_graph_create, kOther) CALL(Dist_graph_create_adjacent, kOther)

// Windows
CALL(Win_create, kOther) CALL(Win_allocate, kOther) CALL(Win_allocate_shared, kOther)
CALL(Put, kOther) CALL(Get, kOther) CALL(Accumulate, kOther) CALL(Get_accumulate, kOther)
CALL(Rput, kOther) CALL(Rget, kOther) CALL(Raccumulate, kOther) CALL(Rget_accumulate, kOther)
CALL(Win_create_dynamic, kOther) CALL(Win_free, kOther) CALL(Win_set_info, kOther)
CALL(Win_fence, kOther) CALL(Win_post, kOther) CALL(Win_start, kOther) CALL(Win_complete, kOther)
CALL(Win_wait, kOther) CALL(Win_lock, kOther) CALL(Win_lock_all, kOther) CALL(Win_unlock, kOther)
CALL(Win_unlock_all, kOther) CALL(Win_flush, kOther) CALL(Win_flush_all, kOther)
CALL(Win_flush_local, kOther) CALL(Win_flush_local_all, kOther) CALL(Fetch_and_op, kOther)
CALL(Compare_and_swap, kOther)

// Files
CALL(File_close, kOther) CALL(File_sync, kOther) CALL(File_preallocate, kOther)
CALL(File_set_size, kOther) CALL(File_set_view, kOther) CALL(File_set_info, kOther)
CALL(File_set_atomicity, kOther) CALL(File_seek_shared, kOther) CALL(File_read_all_end, kOther)
CALL(File_write_all_end, kOther) CALL(File_read_at_all_end, kOther)
CALL(File_write_at_all_end, kOther) CALL(File_read_ordered_end, kOther)
CALL(File_write_ordered_end, kOther) CALL(File_read, kOther) CALL(File_write, kOther)
CALL(File_read_at, kOther) CALL(File_write_at, kOther) CALL(File_read_shared, kOther)
CALL(File_write_shared, kOther) CALL(File_iread, kOther) CALL(File_iwrite, kOther)
CALL(File_iread_at, kOther) CALL(File_iwrite_at, kOther) CALL(File_iread_shared, kOther)
CALL(File_iwrite_shared, kOther) CALL(File_read_all, kOther) CALL(File_write_all, kOther)
CALL(File_read_at_all, kOther) CALL(File_write_at_all, kOther) CALL(File_read_ordered, kOther)
CALL(File_write_ordered, kOther) CALL(File_iread_all, kOther) CALL(File_iwrite_all, kOther)
CALL(File_iread_at_all, kOther) CALL(File_iwrite_at_all, kOther) CALL(File_read_all_begin, kOther)
CALL(File_write_all_begin, kOther) CALL(File_read_at_all_begin, kOther)
CALL(File_write_at_all_begin, kOther) CALL(File_read_ordered_begin, kOther)
CALL(File_write_ordered_begin, kOther)

// Ports, and other jobs
CALL(Comm_accept, kOther) CALL(Comm_connect, kOther) CALL(Comm_join, kOther)
CALL(Publish_name, kOther) CALL(Unpublish_name, kOther) CALL(Lookup_name, kOther)
CALL(Comm_spawn, kOther) CALL(Comm_spawn_multiple, kOther)

// These are local, but change MPI's tables, so a thread needs the turn for them.
LOCAL(Recv_init) LOCAL(Request_free) LOCAL(Request_c2f) LOCAL(Message_c2f) LOCAL(Grequest_start)
LOCAL(Grequest_complete) LOCAL(Buffer_attach) LOCAL(Alloc_mem) LOCAL(Free_mem) LOCAL(Pack)
LOCAL(Unpack) LOCAL(Pack_size) LOCAL(Pack_external) LOCAL(Unpack_external) LOCAL(Reduce_local)
LOCAL(Op_create) LOCAL(Op_free) LOCAL(Type_contiguous) LOCAL(Type_vector) LOCAL(Type_indexed)
LOCAL(Type_create_hvector) LOCAL(Type_create_hindexed) LOCAL(Type_create_indexed_block)
LOCAL(Type_create_hindexed_block) LOCAL(Type_create_struct) LOCAL(Type_create_subarray)
LOCAL(Type_create_darray) LOCAL(Type_create_resized) LOCAL(Type_create_f90_real)
LOCAL(Type_create_f90_complex) LOCAL(Type_create_f90_integer) LOCAL(Type_dup) LOCAL(Type_commit)
LOCAL(Type_free) LOCAL(Type_get_contents) LOCAL(Type_c2f) LOCAL(Comm_group) LOCAL(Comm_remote_group)
LOCAL(Win_get_group) LOCAL(File_get_group) LOCAL(Group_incl) LOCAL(Group_excl)
LOCAL(Group_range_incl) LOCAL(Group_range_excl) LOCAL(Group_union) LOCAL(Group_intersection)
LOCAL(Group_difference) LOCAL(Group_free) LOCAL(Info_create) LOCAL(Info_dup) LOCAL(Info_set)
LOCAL(Info_delete) LOCAL(Info_free) LOCAL(Comm_get_info) LOCAL(Win_get_info) LOCAL(File_get_info)
LOCAL(File_get_view) LOCAL(File_delete) LOCAL(Win_attach) LOCAL(Win_detach) LOCAL(Open_port)
LOCAL(Errhandler_free) LOCAL(Add_error_class) LOCAL(Add_error_code) LOCAL(Add_error_string)
LOCAL(Comm_create_keyval) LOCAL(Comm_free_keyval) LOCAL(Comm_set_attr) LOCAL(Comm_get_attr)
LOCAL(Comm_delete_attr) LOCAL(Win_create_keyval) LOCAL(Win_free_keyval) LOCAL(Win_set_attr)
LOCAL(Win_get_attr) LOCAL(Win_delete_attr) LOCAL(Type_create_keyval) LOCAL(Type_free_keyval)
LOCAL(Type_set_attr) LOCAL(Type_get_attr) LOCAL(Type_delete_attr) LOCAL(Comm_create_errhandler)
LOCAL(Comm_set_errhandler) LOCAL(Comm_get_errhandler) LOCAL(Win_create_errhandler)
LOCAL(Win_set_errhandler) LOCAL(Win_get_errhandler) LOCAL(File_create_errhandler)
LOCAL(File_set_errhandler) LOCAL(File_get_errhandler)

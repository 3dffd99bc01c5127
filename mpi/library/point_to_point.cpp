// Sends, receives and probes. The driver matches messages, and chooses how they travel.
#include "rank.hpp"
#include "requests.hpp"

namespace weft::mpi {
namespace {

enum class Mode { kStandard, kSynchronous };

// A send or receive whose arguments have been checked.
struct Posting {
  SharedCommunicator communicator;
  std::optional<Pattern> pattern;  // empty for MPI_PROC_NULL
  Buffer buffer;
};

int checked_tag(int tag) {
  if (tag >= 0) return tag;
  if (tag == MPI_ANY_TAG) throw Error{MPI_ERR_TAG, "MPI_ANY_TAG is for receives and probes"};
  throw Error{MPI_ERR_TAG, "a tag is 0 or more, not " + std::to_string(tag)};
}

std::optional<Pattern> pattern_of_source(const Communicator& comm, int from, int tag) {
  Pattern pattern{kWildcard, tag == MPI_ANY_TAG ? kWildcard : checked_tag(tag),
                  comm.message_context()};
  if (from == MPI_PROC_NULL) return std::nullopt;
  if (from != MPI_ANY_SOURCE)
    pattern.peer = comm.members[checked_rank(from, comm.size(), "source")];
  return pattern;
}

Posting outgoing(Rank& self, const void* data, int count, MPI_Datatype type, int to, int tag,
                 MPI_Comm handle) {
  const SharedCommunicator& comm = self.communicator(handle);
  Posting send{comm, std::nullopt, self.buffer(data, count, type)};
  checked_tag(tag);
  if (to == MPI_PROC_NULL) return send;
  send.pattern = {comm->members[checked_rank(to, comm->size(), "destination")], tag,
                  comm->message_context()};
  return send;
}

Posting incoming(Rank& self, void* data, int count, MPI_Datatype type, int from, int tag,
                 MPI_Comm handle) {
  const SharedCommunicator& comm = self.communicator(handle);
  return {comm, pattern_of_source(*comm, from, tag), self.buffer(data, count, type)};
}

// The bytes are copied to the launcher at once, so the program may reuse its buffer.
MPI_Request start_send(Rank& self, const Posting& send, Mode mode) {
  if (!send.pattern) return self.requests.add({send.communicator, {}, kNullProcessStatus});
  const Transfer transfer{self.requests.add({send.communicator}), *send.pattern,
                          mode == Mode::kSynchronous};
  Frame call = self.connection.begin(Call::kSend);
  send.buffer.put_in(call.put(transfer));
  self.connection.ask(call);
  return transfer.request;
}

MPI_Request start_receive(Rank& self, const Posting& receive) {
  if (!receive.pattern) return self.requests.add({receive.communicator, {}, kNullProcessStatus});
  const Transfer transfer{self.requests.add({receive.communicator, receive.buffer}),
                          *receive.pattern, false, receive.buffer.size()};
  self.connection.ask(self.connection.begin(Call::kReceive).put(transfer));
  return transfer.request;
}

int send_and_wait(const char* function, Mode mode, const void* data, int count, MPI_Datatype type,
                  int to, int tag, MPI_Comm comm) {
  return guard(function, [&](Rank& self) {
    MPI_Request request = start_send(self, outgoing(self, data, count, type, to, tag, comm), mode);
    wait_for(self, request, MPI_STATUS_IGNORE);
  });
}

int send_and_return(const char* function, Mode mode, const void* data, int count, MPI_Datatype type,
                    int to, int tag, MPI_Comm comm, MPI_Request* request) {
  return guard(function, [&](Rank& self) {
    const Posting send = outgoing(self, data, count, type, to, tag, comm);
    MPI_Request& started = pointee(request, "the request");
    started = start_send(self, send, mode);
  });
}

void send_and_receive(Rank& self, const Posting& send, const Posting& receive, MPI_Status* status) {
  MPI_Request sending = start_send(self, send, Mode::kStandard);
  MPI_Request receiving = start_receive(self, receive);
  wait_for(self, sending, MPI_STATUS_IGNORE);
  wait_for(self, receiving, status);
}

bool probe(Rank& self, int from, int tag, MPI_Comm handle, bool block, MPI_Status* status) {
  const Communicator& comm = *self.communicator(handle);
  const std::optional<Pattern> pattern = pattern_of_source(comm, from, tag);
  if (!pattern) {
    give_status(status, kNullProcessStatus);
    return true;
  }
  Frame results = self.connection.ask(self.connection.begin(Call::kProbe).put(*pattern).put(block));
  if (!results.take<bool>()) return false;
  const auto found = results.take<Completion>();
  give_status(status, {place_of(found.source, comm.members), found.tag, 0, 0, found.length});
  fill_freed_receives(self);
  return true;
}

}  // namespace

extern "C" {

int MPI_Send(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return send_and_wait(__func__, Mode::kStandard, data, count, type, to, tag, comm);
}

int MPI_Ssend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return send_and_wait(__func__, Mode::kSynchronous, data, count, type, to, tag, comm);
}

int MPI_Rsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
  return send_and_wait(__func__, Mode::kStandard, data, count, type, to, tag, comm);
}

int MPI_Isend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
              MPI_Request* request) {
  return send_and_return(__func__, Mode::kStandard, data, count, type, to, tag, comm, request);
}

int MPI_Issend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
               MPI_Request* request) {
  return send_and_return(__func__, Mode::kSynchronous, data, count, type, to, tag, comm, request);
}

int MPI_Irsend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
               MPI_Request* request) {
  return send_and_return(__func__, Mode::kStandard, data, count, type, to, tag, comm, request);
}

int MPI_Recv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
             MPI_Status* status) {
  return guard(__func__, [&](Rank& self) {
    MPI_Request request = start_receive(self, incoming(self, data, count, type, from, tag, comm));
    wait_for(self, request, status);
  });
}

int MPI_Irecv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
              MPI_Request* request) {
  return guard(__func__, [&](Rank& self) {
    const Posting receive = incoming(self, data, count, type, from, tag, comm);
    MPI_Request& started = pointee(request, "the request");
    started = start_receive(self, receive);
  });
}

int MPI_Sendrecv(const void* out, int out_count, MPI_Datatype out_type, int to, int out_tag,
                 void* in, int in_count, MPI_Datatype in_type, int from, int in_tag, MPI_Comm comm,
                 MPI_Status* status) {
  return guard(__func__, [&](Rank& self) {
    const Posting send = outgoing(self, out, out_count, out_type, to, out_tag, comm);
    send_and_receive(self, send, incoming(self, in, in_count, in_type, from, in_tag, comm), status);
  });
}

int MPI_Sendrecv_replace(void* data, int count, MPI_Datatype type, int to, int out_tag, int from,
                         int in_tag, MPI_Comm comm, MPI_Status* status) {
  return guard(__func__, [&](Rank& self) {
    const Posting send = outgoing(self, data, count, type, to, out_tag, comm);
    send_and_receive(self, send, incoming(self, data, count, type, from, in_tag, comm), status);
  });
}

int MPI_Probe(int from, int tag, MPI_Comm comm, MPI_Status* status) {
  return guard(__func__, [&](Rank& self) { probe(self, from, tag, comm, true, status); });
}

int MPI_Iprobe(int from, int tag, MPI_Comm comm, int* flag, MPI_Status* status) {
  return guard(__func__,
               [&](Rank& self) { pointee(flag) = probe(self, from, tag, comm, false, status); });
}

int MPI_Get_count(const MPI_Status* status, MPI_Datatype type, int* count) {
  return guard(__func__, [&](Rank& self) {
    const std::size_t bytes = pointee(status, "the status").weft_bytes;
    const std::size_t size = self.datatypes.at(type).size;
    if (size == 0) {
      pointee(count) = bytes == 0 ? 0 : MPI_UNDEFINED;
    } else {
      pointee(count) = bytes % size == 0 ? static_cast<int>(bytes / size) : MPI_UNDEFINED;
    }
  });
}

}  // extern "C"
}  // namespace weft::mpi

#include "requests.hpp"

namespace weft::mpi {
namespace {

using Requests = std::span<MPI_Request>;

struct Ended {
  int index = 0;
  MPI_Status status = kEmptyStatus;
  Error error{MPI_SUCCESS, {}};
  SharedCommunicator communicator{};
};

Requests requests_at(MPI_Request* first, int count) {
  if (checked_count(count) == 0) return {};
  return {&pointee(first, "the request"), static_cast<std::size_t>(count)};
}

bool any_active(Requests requests) {
  return std::ranges::count(requests, MPI_REQUEST_NULL) < std::ssize(requests);
}

void deliver(const Request& request, const Completion& completion, PieceView bytes, Ended& ended) {
  if (!request.into) return;
  const int source = place_of(completion.source, request.communicator->members);
  request.into->fill(bytes);
  if (completion.length > bytes.size()) {
    ended.error = truncation(completion.length, bytes.size(), source);
  }
  ended.status = {source, completion.tag, ended.error.code, 0, bytes.size()};
}

// Frees those that have ended, and lists them in the order given.
std::vector<Ended> complete(Rank& self, Requests requests, Quorum quorum, bool block) {
  std::vector<Ended> ended;
  std::vector<MPI_Request> remote;
  std::map<MPI_Request, int> indices;
  for (int index = 0; index < std::ssize(requests); ++index) {
    if (requests[index] == MPI_REQUEST_NULL) continue;
    const Request& request = self.requests.at(requests[index]);
    if (!indices.emplace(requests[index], index).second) {
      throw Error{MPI_ERR_REQUEST, "a request is in the list twice"};
    }
    if (request.outcome) {
      ended.push_back({index, *request.outcome});
    } else {
      remote.push_back(requests[index]);
    }
  }

  if (quorum == Quorum::kOne && !ended.empty()) {
    ended.resize(1);
  } else if (!remote.empty()) {
    Frame call = self.connection.begin(Call::kComplete);
    call.put(quorum).put(block && (quorum == Quorum::kAll || ended.empty())).put_numbers(remote);
    Frame results = self.connection.ask(call);
    const auto count = results.take<std::size_t>();
    if (quorum == Quorum::kAll && count == 0) return {};
    for (std::size_t i = 0; i < count; ++i) {
      const auto completion = results.take<Completion>();
      ended.push_back({indices.at(completion.request)});
      deliver(self.requests.at(completion.request), completion, results.take_bytes(), ended.back());
    }
  }

  for (Ended& each : ended) {
    each.communicator = self.requests.at(requests[each.index]).communicator;
    self.requests.free(requests[each.index]);
  }
  return ended;
}

// Returns whether one has ended, or none is active.
bool complete_one(Rank& self, Requests requests, bool block, int& index, MPI_Status* status) {
  index = MPI_UNDEFINED;
  if (!any_active(requests)) {
    give_status(status, kEmptyStatus);
    return true;
  }
  const std::vector<Ended> ended = complete(self, requests, Quorum::kOne, block);
  if (ended.empty()) return false;
  fill_freed_receives(self);
  index = ended.front().index;
  give_status(status, ended.front().status);
  self.report_to(*ended.front().communicator);
  if (ended.front().error.code != MPI_SUCCESS) throw Error{ended.front().error};
  return true;
}

void finish_several(Rank& self, const std::vector<Ended>& ended) {
  if (!ended.empty()) fill_freed_receives(self);
  for (const Ended& each : ended) {
    if (each.error.code == MPI_SUCCESS) continue;
    self.report_to(*each.communicator);
    throw Error{MPI_ERR_IN_STATUS, each.error.text};
  }
}

void complete_some(Rank& self, Requests requests, bool block, int& done, int* indices,
                   MPI_Status* statuses) {
  done = MPI_UNDEFINED;
  if (!any_active(requests)) return;
  pointee(indices, "the list of indices");
  const std::vector<Ended> ended = complete(self, requests, Quorum::kSome, block);
  done = static_cast<int>(ended.size());
  for (int i = 0; i < done; ++i) {
    indices[i] = ended[i].index;
    if (statuses != MPI_STATUSES_IGNORE) statuses[i] = ended[i].status;
  }
  finish_several(self, ended);
}

void complete_all(Rank& self, Requests requests, bool block, int& flag, MPI_Status* statuses) {
  const std::vector<Ended> ended = complete(self, requests, Quorum::kAll, block);
  flag = !any_active(requests);
  if (flag != 0 && statuses != MPI_STATUSES_IGNORE) {
    std::fill_n(statuses, requests.size(), kEmptyStatus);
    for (const Ended& each : ended) statuses[each.index] = each.status;
  }
  finish_several(self, ended);
}

}  // namespace

void give_status(MPI_Status* status, const MPI_Status& outcome) {
  if (status == MPI_STATUS_IGNORE) return;
  const int error = status->MPI_ERROR;
  *status = outcome;
  status->MPI_ERROR = error;
}

void wait_for(Rank& self, MPI_Request& request, MPI_Status* status) {
  int index = 0;
  complete_one(self, {&request, 1}, true, index, status);
}

void fill_freed_receives(Rank& self) {
  if (self.freed_receives.empty()) return;
  complete(self, self.freed_receives, Quorum::kSome, false);
  std::erase(self.freed_receives, MPI_REQUEST_NULL);
}

extern "C" {

int MPI_Wait(MPI_Request* request, MPI_Status* status) {
  return guard(__func__, [&](Rank& self) { wait_for(self, pointee(request), status); });
}

int MPI_Test(MPI_Request* request, int* flag, MPI_Status* status) {
  int index = 0;
  return guard(__func__, [&](Rank& self) {
    pointee(flag) = 1;  // if it throws, the request has ended
    *flag = complete_one(self, requests_at(request, 1), false, index, status);
  });
}

int MPI_Waitany(int count, MPI_Request* requests, int* index, MPI_Status* status) {
  return guard(__func__, [&](Rank& self) {
    complete_one(self, requests_at(requests, count), true, pointee(index), status);
  });
}

int MPI_Testany(int count, MPI_Request* requests, int* index, int* flag, MPI_Status* status) {
  return guard(__func__, [&](Rank& self) {
    pointee(flag) = 1;
    *flag = complete_one(self, requests_at(requests, count), false, pointee(index), status);
  });
}

int MPI_Waitsome(int count, MPI_Request* requests, int* done, int* indices, MPI_Status* statuses) {
  return guard(__func__, [&](Rank& self) {
    complete_some(self, requests_at(requests, count), true, pointee(done), indices, statuses);
  });
}

int MPI_Testsome(int count, MPI_Request* requests, int* done, int* indices, MPI_Status* statuses) {
  return guard(__func__, [&](Rank& self) {
    complete_some(self, requests_at(requests, count), false, pointee(done), indices, statuses);
  });
}

int MPI_Waitall(int count, MPI_Request* requests, MPI_Status* statuses) {
  int flag = 0;
  return guard(__func__, [&](Rank& self) {
    complete_all(self, requests_at(requests, count), true, flag, statuses);
  });
}

int MPI_Testall(int count, MPI_Request* requests, int* flag, MPI_Status* statuses) {
  return guard(__func__, [&](Rank& self) {
    complete_all(self, requests_at(requests, count), false, pointee(flag), statuses);
  });
}

int MPI_Request_free(MPI_Request* request) {
  return guard(__func__, [&](Rank& self) {
    const Request& freed = self.requests.at(pointee(request));
    if (!freed.outcome && freed.into) {
      self.freed_receives.push_back(std::exchange(*request, MPI_REQUEST_NULL));
      return;
    }
    if (!freed.outcome) self.connection.ask(self.connection.begin(Call::kRelease).put(*request));
    self.requests.free(*request);
  });
}

// A wait must now return whatever other ranks do, so a send ends here even if it is not cancelled.
int MPI_Cancel(MPI_Request* request) {
  return guard(__func__, [&](Rank& self) {
    Request& unwanted = self.requests.at(pointee(request));
    if (unwanted.outcome) return;
    Frame results = self.connection.ask(self.connection.begin(Call::kCancel).put(*request));
    const auto cancelled = results.take<bool>();
    if (!cancelled && unwanted.into) return;  // its message is on the way
    unwanted.outcome = kEmptyStatus;
    unwanted.outcome->weft_cancelled = cancelled ? 1 : 0;
  });
}

int MPI_Test_cancelled(const MPI_Status* status, int* flag) {
  return guard(__func__, [&](Rank&) { pointee(flag) = pointee(status).weft_cancelled; });
}

}  // extern "C"
}  // namespace weft::mpi

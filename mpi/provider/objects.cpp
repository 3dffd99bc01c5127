#include "provider/objects.hpp"

#include <rdma/fi_cm.h>
#include <rdma/fi_domain.h>
#include <rdma/fi_endpoint.h>
#include <rdma/fi_errno.h>
#include <rdma/fi_tagged.h>

#include <cstring>

#include "provider/transport.hpp"

namespace weft::mpi {
namespace {

using Word = std::uint64_t;

// It is never destroyed, since MPI may be finalized by an exit handler.
Transport& transport() {
  static auto* const only = new Transport{*RealRank::get()};
  return *only;
}

// A table is its size and then its functions. Those that are not set return FI_ENOSYS.
template <typename Table>
Table* empty_table() {
  using Slot = ssize_t (*)();
  auto* table = new Table;
  const Slot refuse = []() -> ssize_t { return -FI_ENOSYS; };
  for (std::size_t offset = sizeof table->size; offset < sizeof(Table); offset += sizeof(Slot)) {
    std::memcpy(reinterpret_cast<char*>(table) + offset, &refuse, sizeof(Slot));
  }
  table->size = sizeof(Table);
  return table;
}

// Objects hold no state, so there is nothing to bind, enable or close.
template <typename Object>
Object* make_object(std::size_t its_class, void* context) {
  auto* common = empty_table<fi_ops>();
  common->close = [](fid*) { return 0; };
  common->bind = [](fid*, fid*, Word) { return 0; };
  common->control = [](fid*, int command, void*) { return command == FI_ENABLE ? 0 : -FI_ENOSYS; };
  auto* object = new Object{};
  object->fid = {its_class, context, common};
  object->ops = empty_table<std::remove_pointer_t<decltype(object->ops)>>();
  return object;
}

int peer_at(fi_addr_t address) {
  return address == FI_ADDR_UNSPEC ? kWildcard : static_cast<int>(address);
}

Match untagged(fi_addr_t address) { return {.peer = peer_at(address), .tagged = false}; }

Match tagged(fi_addr_t address, Word bits, Word ignore = 0) {
  return {.peer = peer_at(address), .bits = bits, .ignore = ignore};
}

ssize_t send_all(const Match& match, Word data, Transport::Buffers buffers, void* context) {
  transport().send(match, static_cast<std::uint32_t>(data), buffers, context);
  return 0;
}

ssize_t send_one(const Match& match, Word data, const void* start, size_t bytes, void* context) {
  const iovec buffer{const_cast<void*>(start), bytes};
  return send_all(match, data, {&buffer, 1}, context);
}

fi_ops_msg* message_table() {
  auto* table = empty_table<fi_ops_msg>();
  table->send = [](fid_ep*, const void* start, size_t bytes, void*, fi_addr_t to, void* context) {
    return send_one(untagged(to), 0, start, bytes, context);
  };
  table->sendv = [](fid_ep*, const iovec* buffers, void**, size_t count, fi_addr_t to,
                    void* context) {
    return send_all(untagged(to), 0, {buffers, count}, context);
  };
  table->inject = [](fid_ep*, const void* start, size_t bytes, fi_addr_t to) {
    return send_one(untagged(to), 0, start, bytes, nullptr);
  };
  // A buffer for many messages is given back after its first.
  table->recvmsg = [](fid_ep*, const fi_msg* message, Word flags) -> ssize_t {
    transport().receive(untagged(message->addr), {message->msg_iov, message->iov_count},
                        message->context, flags & FI_MULTI_RECV);
    return 0;
  };
  return table;
}

ssize_t receive_tagged(fid_ep* /*endpoint*/, const fi_msg_tagged* message, Word flags) {
  const Match match = tagged(message->addr, message->tag, message->ignore);
  const Transport::Buffers buffers{message->msg_iov, message->iov_count};
  if ((flags & FI_DISCARD) != 0) return -FI_ENOSYS;
  if ((flags & FI_PEEK) != 0) {
    transport().peek(match, message->context, (flags & FI_CLAIM) != 0);
  } else if ((flags & FI_CLAIM) != 0) {
    transport().receive_claimed(buffers, message->context);
  } else {
    transport().receive(match, buffers, message->context);
  }
  return 0;
}

fi_ops_tagged* tagged_table() {
  auto* table = empty_table<fi_ops_tagged>();
  table->send = [](fid_ep*, const void* start, size_t bytes, void*, fi_addr_t to, Word tag,
                   void* context) { return send_one(tagged(to, tag), 0, start, bytes, context); };
  table->senddata = [](fid_ep*, const void* start, size_t bytes, void*, Word data, fi_addr_t to,
                       Word tag, void* context) {
    return send_one(tagged(to, tag), data, start, bytes, context);
  };
  table->sendmsg = [](fid_ep*, const fi_msg_tagged* message, Word) {
    return send_all(tagged(message->addr, message->tag), message->data,
                    {message->msg_iov, message->iov_count}, message->context);
  };
  table->inject = [](fid_ep*, const void* start, size_t bytes, fi_addr_t to, Word tag) {
    return send_one(tagged(to, tag), 0, start, bytes, nullptr);
  };
  table->injectdata = [](fid_ep*, const void* start, size_t bytes, Word data, fi_addr_t to,
                         Word tag) {
    return send_one(tagged(to, tag), data, start, bytes, nullptr);
  };
  table->recv = [](fid_ep*, void* start, size_t bytes, void*, fi_addr_t from, Word tag, Word ignore,
                   void* context) -> ssize_t {
    const iovec buffer{start, bytes};
    transport().receive(tagged(from, tag, ignore), {&buffer, 1}, context);
    return 0;
  };
  table->recvmsg = receive_tagged;
  return table;
}

int copy_address(fi_addr_t address, void* into, size_t* bytes) {
  if (std::exchange(*bytes, sizeof address) < sizeof address) return -FI_ETOOSMALL;
  std::memcpy(into, &address, sizeof address);
  return 0;
}

int open_endpoint(fid_domain* /*domain*/, fi_info* /*info*/, fid_ep** result, void* context) {
  if (std::exchange(RealRank::get()->uses_provider, true)) return -FI_EBUSY;
  auto* endpoint = *result = make_object<fid_ep>(FI_CLASS_EP, context);
  endpoint->ops->cancel = [](fid*, void* operation) -> ssize_t {
    transport().cancel(operation);
    return 0;
  };
  endpoint->ops->setopt = [](fid*, int, int option, const void*, size_t) {
    return option == FI_OPT_MIN_MULTI_RECV ? 0 : -FI_ENOPROTOOPT;
  };
  endpoint->cm = empty_table<fi_ops_cm>();
  endpoint->cm->getname = [](fid*, void* into, size_t* bytes) {
    return copy_address(transport().address(), into, bytes);
  };
  endpoint->msg = message_table();
  endpoint->tagged = tagged_table();
  return 0;
}

int open_addresses(fid_domain* /*domain*/, fi_av_attr* attributes, fid_av** result, void* context) {
  if (attributes->name != nullptr) return -FI_ENOSYS;  // it would be in shared memory
  fi_ops_av& table = *(*result = make_object<fid_av>(FI_CLASS_AV, context))->ops;
  table.insert = [](fid_av*, const void* names, size_t count, fi_addr_t* addresses, Word, void*) {
    if (addresses != nullptr) std::memcpy(addresses, names, count * sizeof(fi_addr_t));
    return static_cast<int>(count);
  };
  table.remove = [](fid_av*, fi_addr_t*, size_t, Word) { return 0; };
  table.lookup = [](fid_av*, fi_addr_t address, void* into, size_t* bytes) {
    return copy_address(address, into, bytes);
  };
  return 0;
}

ssize_t read_queue(fid_cq* /*queue*/, void* into, size_t most) {
  const fi_cq_err_entry* entry = transport().front();
  if (entry == nullptr) return -FI_EAGAIN;
  if (entry->err != 0) return -FI_EAVAIL;
  size_t count = 0;
  for (; count < most && entry != nullptr && entry->err == 0; entry = transport().front_now()) {
    static_cast<fi_cq_tagged_entry*>(into)[count++] = {entry->op_context, entry->flags, entry->len,
                                                       entry->buf,        entry->data,  entry->tag};
    transport().pop();
  }
  return static_cast<ssize_t>(count);
}

ssize_t read_error(fid_cq* /*queue*/, fi_cq_err_entry* into, Word /*flags*/) {
  const fi_cq_err_entry* entry = transport().front_now();
  if (entry == nullptr || entry->err == 0) return -FI_EAGAIN;
  std::memcpy(into, entry, offsetof(fi_cq_err_entry, err_data));  // the rest varies by version
  transport().pop();
  return 1;
}

int open_queue(fid_domain* /*domain*/, fi_cq_attr* attributes, fid_cq** result, void* context) {
  if (attributes->format != FI_CQ_FORMAT_TAGGED) return -FI_ENOSYS;
  fi_ops_cq& table = *(*result = make_object<fid_cq>(FI_CLASS_CQ, context))->ops;
  table.read = read_queue;
  table.readerr = read_error;
  table.strerror = [](fid_cq*, int error, const void*, char*, size_t) {
    return fi_strerror(error);
  };
  return 0;
}

// MPICH counts remote-memory operations, of which there are none.
int open_counter(fid_domain* /*domain*/, fi_cntr_attr* /*attributes*/, fid_cntr** result,
                 void* context) {
  *result = make_object<fid_cntr>(FI_CLASS_CNTR, context);
  (*result)->ops->read = [](fid_cntr*) { return Word{0}; };
  return 0;
}

int open_domain(fid_fabric* /*fabric*/, fi_info* /*info*/, fid_domain** result, void* context) {
  auto* domain = *result = make_object<fid_domain>(FI_CLASS_DOMAIN, context);
  domain->mr = empty_table<fi_ops_mr>();
  domain->ops->endpoint = open_endpoint;
  domain->ops->av_open = open_addresses;
  domain->ops->cq_open = open_queue;
  domain->ops->cntr_open = open_counter;
  return 0;
}

}  // namespace

int open_fabric(fi_fabric_attr* /*attributes*/, fid_fabric** fabric, void* context) {
  *fabric = make_object<fid_fabric>(FI_CLASS_FABRIC, context);
  (*fabric)->ops->domain = open_domain;
  return 0;
}

}  // namespace weft::mpi

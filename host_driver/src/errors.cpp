#include "weft/host_driver/errors.hpp"

#include <fmt/core.h>

#include "names.hpp"

namespace weft {
namespace {

const char* advice_on(Outcome outcome) {
  switch (outcome) {
    case Outcome::kBadNode:
      return "there is no such node here; use a number below size(), or in an order machine_size()";
    case Outcome::kNotMember:
      return "that node is in another partition; release it first, or use peek and poke";
    case Outcome::kBadKey:
      return "that node has no region with this key; keep the Region alive, and after a reset ask "
             "for its handle again";
    case Outcome::kNoAccess:
      return "the region does not permit this direction; register it with another Access";
    case Outcome::kOutOfRegion:
      return "some of the bytes lie outside the region; check the offset and the length";
    case Outcome::kLocalFault:
      return "this node's memory answered with an error; part may have been moved, so try again";
    case Outcome::kRemoteFault:
      return "that node's memory answered with an error; part may have been moved, so try again";
    case Outcome::kPeerReset:
      return "that node was reset or changed partition; it may or may not have been done, so ask "
             "it";
    case Outcome::kUnreachable:
      return "that node does not answer; check that it has started and that its links are up, and "
             "if congestion elsewhere may be starving its path, run a fault manager";
    case Outcome::kCancelled:
      return "it was recalled, or a reset or a change of partition cancelled it; finish operations "
             "before either";
    case Outcome::kOk:
    case Outcome::kBadRequest:
      break;
  }
  return "the adapter did not understand the request; check that it and the driver match";
}

const char* advice_on(OrderStatus status) {
  switch (status) {
    case OrderStatus::kBusy:
      return "it is busy with a program or an earlier order; try later, or choose another node";
    case OrderStatus::kNoProgram:
      return "it has no program to take that; load one, or use on_start() or on_external_call()";
    case OrderStatus::kNoHandler:
      return "it has no such entry; register one there with on_call(), or give a function's "
             "address";
    case OrderStatus::kBadImage:
      return "the image is empty, misplaced or was damaged in memory; check it, and load it again";
    case OrderStatus::kAborted:
      return "the handler failed, or a reset ended it; see that node's own error";
    case OrderStatus::kDenied:
      return "a satellite's program may not give orders; leave them to its host";
    default:
      return "it did not understand the order; check that its firmware and the driver match";
  }
}

}  // namespace

TransferError::TransferError(const std::string& action, NodeId peer, Outcome outcome)
    : DriverError{action + " failed: " + advice_on(outcome)}, peer_{peer}, outcome_{outcome} {}

OrderError::OrderError(const std::string& action, NodeId peer, OrderStatus status)
    : DriverError{action + " failed: " + advice_on(status)}, peer_{peer}, status_{status} {}

void Message::check_size(std::size_t wanted) const {
  if (bytes.size() == wanted) return;
  throw UsageError{
      fmt::format("the message from {} has {} bytes, but is read as a type of {}; use the sender's",
                  driver::describe_match(source, tag), bytes.size(), wanted)};
}

void driver::check_value_size(std::size_t given, std::size_t wanted) {
  if (given == wanted) return;
  throw UsageError{
      fmt::format("{} bytes are read as {}; use the type that they were made from", given, wanted)};
}

}  // namespace weft

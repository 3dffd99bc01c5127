// What libfabric opens: the provider "weft", and what it can do.
#include <rdma/fi_errno.h>
#include <rdma/providers/fi_prov.h>

#include <cstring>

#include "preload/real_rank.hpp"
#include "provider/objects.hpp"
#include "provider/transport.hpp"

namespace weft::mpi {
namespace {

// With no remote memory among them, MPI makes its windows of messages.
constexpr std::uint64_t kCapabilities = FI_MSG | FI_TAGGED | FI_SEND | FI_RECV | FI_MULTI_RECV |
                                        FI_DIRECTED_RECV | FI_LOCAL_COMM | FI_REMOTE_COMM;

// More than a node's memory, so that it is the driver that refuses a message, and says why.
constexpr std::size_t kLongestMessage = std::size_t{1} << 40U;
constexpr std::size_t kMostBuffers = 4;
constexpr std::size_t kQueueEntries = 1U << 16U;

// Offering any other type of endpoint would make libfabric stack a provider of its own on this one.
bool can_meet(const fi_info& hints) {
  const fi_ep_type type = hints.ep_attr == nullptr ? FI_EP_UNSPEC : hints.ep_attr->type;
  return (hints.caps & ~kCapabilities) == 0 && (type == FI_EP_UNSPEC || type == FI_EP_RDM);
}

int describe_provider(std::uint32_t /*version*/, const char* /*node*/, const char* /*service*/,
                      std::uint64_t /*flags*/, const fi_info* hints, fi_info** result) {
  if (RealRank::get() == nullptr || (hints != nullptr && !can_meet(*hints))) return -FI_ENODATA;
  fi_info* info = *result = fi_allocinfo();
  if (info == nullptr) return -FI_ENOMEM;
  info->caps = info->tx_attr->caps = info->rx_attr->caps = kCapabilities;
  info->tx_attr->msg_order = info->rx_attr->msg_order = FI_ORDER_SAS;
  info->tx_attr->size = info->rx_attr->size = kQueueEntries;
  info->tx_attr->iov_limit = info->rx_attr->iov_limit = kMostBuffers;
  info->tx_attr->inject_size = kLongestInjected;
  info->ep_attr->type = FI_EP_RDM;
  info->ep_attr->max_msg_size = kLongestMessage;
  info->ep_attr->mem_tag_format = ~std::uint64_t{0};
  info->fabric_attr->name = strdup("weft");

  fi_domain_attr& domain = *info->domain_attr;
  domain.name = strdup("weft");
  domain.threading = FI_THREAD_DOMAIN;
  domain.control_progress = domain.data_progress = FI_PROGRESS_MANUAL;
  domain.resource_mgmt = FI_RM_ENABLED;
  domain.av_type = FI_AV_MAP;
  domain.cq_data_size = sizeof(Delivery::data);
  domain.mr_key_size = sizeof(std::uint64_t);
  domain.ep_cnt = domain.cq_cnt = domain.tx_ctx_cnt = domain.rx_ctx_cnt = 1;
  domain.max_ep_tx_ctx = domain.max_ep_rx_ctx = 1;
  return 0;
}

}  // namespace

// libfabric passes over a provider that is older than the version that MPI asks for. What this one
// uses is the same in versions 1 and 2.
extern "C" WEFT_EXPORT fi_provider* fi_prov_ini() {
  static fi_provider provider{FI_VERSION(1, 0),  FI_VERSION(2, 0xffff), {},   "weft",
                              describe_provider, open_fabric,           [] {}};
  return &provider;
}

}  // namespace weft::mpi

#include "preload/implementation.hpp"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "preload/pmi_wire.hpp"

namespace weft::mpi {
namespace {

using Family = Implementation::Family;
using Settings = std::vector<std::pair<std::string, std::string>>;

std::string in_libraries(const std::string& file) {
  const char* folder = std::getenv(kLibrariesVariable);
  return (folder == nullptr ? "" : folder) + file;
}

// The word that follows `label`.
std::string word_after(const std::string& text, const std::string& label) {
  const std::size_t start = text.find(label);
  std::string word;
  if (start != std::string::npos) std::istringstream{text.substr(start + label.size())} >> word;
  return word;
}

Settings open_mpi_settings() {
  return {
      // Messages go to the provider, and windows are made of messages. A rank is alone on its node,
      // so a window of shared memory has no other rank in it.
      {"OMPI_MCA_pml", "cm"},
      {"OMPI_MCA_mtl", "ofi"},
      {"OMPI_MCA_mtl_ofi_provider_include", "weft"},
      {"OMPI_MCA_btl", "self"},
      {"OMPI_MCA_osc", "sm,pt2pt"},
      {"OMPI_MCA_sharedfp", "lockedfile"},
      // It asks PMIx for its peers only if a scheduler that it knows has started it.
      {"OMPI_MCA_pmix", "ext3x"},
      {"FLUX_JOB_ID", "1"},
      // It would leave a folder behind after a crash.
      {"OMPI_MCA_orte_create_session_dirs", "0"},
  };
}

Settings mpich_settings(RealRank& rank) {
  return {{"MPIR_CVAR_CH4_NETMOD", "ofi"},
          {"PMI_FD", std::to_string(serve_pmi_wire(rank))},
          {"PMI_RANK", std::to_string(rank.job.rank)},
          {"PMI_SIZE", std::to_string(rank.job.size)}};
}

}  // namespace

Implementation identify_mpi() {
  std::string text(1U << 14U, '\0');
  int length = 0;
  if (void* get_version = find_next("PMPI_Get_library_version")) {
    reinterpret_cast<int (*)(char*, int*)>(get_version)(text.data(), &length);
  }
  text.resize(text.find('\0'));
  if (text.starts_with("Open MPI v")) {
    std::string version = word_after(text, "Open MPI v");
    std::erase(version, ',');
    return {version.starts_with("4.") ? Family::kOpenMpi4 : Family::kOther, "Open MPI " + version};
  }
  if (text.starts_with("MPICH")) {
    const std::string name = "MPICH " + word_after(text, "Version:");
    const std::string device = word_after(text, "Device:");
    // One that has several modules for networks names only its default.
    if (device.find("ofi") != std::string::npos || find_next("fi_getinfo") != nullptr) {
      return {Family::kMpichWithLibfabric, name};
    }
    return {Family::kOther, name + " with the device " + device};
  }
  return {Family::kOther, text.empty() ? "an unknown MPI" : text.substr(0, text.find('\n'))};
}

std::optional<std::string> open_provider(const Implementation& mpi) {
  if (mpi.family == Family::kOther) {
    return "runs " + mpi.name +
           ", which cannot use Weft. Build it with weft-mpicc, Open MPI 4, or an MPICH that has "
           "the device ch4:ofi";
  }
  // Open MPI's module for PMIx is opened later, and so finds the provider's functions first.
  const std::string provider = in_libraries("/libweft-fi.so");
  if (access(provider.c_str(), R_OK) == 0) {
    if (mpi.family != Family::kOpenMpi4) return std::nullopt;
    if (dlopen(provider.c_str(), RTLD_NOW | RTLD_GLOBAL) != nullptr) return std::nullopt;
    return std::string{"cannot open Weft's provider: "} + dlerror();
  }
  return "runs " + mpi.name +
         ", but this Weft was built without its libfabric provider. Run `scripts/setup openmpi` in "
         "its checkout, and if it is installed, install it again";
}

void direct_to_weft(const Implementation& mpi, RealRank& rank) {
  Settings settings = mpi.family == Family::kOpenMpi4 ? open_mpi_settings() : mpich_settings(rank);
  settings.emplace_back("FI_PROVIDER", "weft");
  settings.emplace_back("FI_PROVIDER_PATH", in_libraries(""));
  setenv("HWLOC_COMPONENTS", "-gl,-opencl", 0);  // which would look for displays, on sockets
  for (const auto& [name, value] : settings) {
    const char* users = std::getenv(name.c_str());
    if (users != nullptr && users != value) {
      rank.notice(name + " is ignored: Weft sets it, so that every byte crosses the RTL");
    }
    setenv(name.c_str(), value.c_str(), 1);
  }
}

}  // namespace weft::mpi

#include "engine/wave_writer.hpp"

#include <fmt/core.h>
#include <verilated_fst_c.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iostream>
#include <tuple>

namespace weft {
namespace {

std::uint64_t big_endian_at(std::istream& file, std::uint64_t offset) {
  file.seekg(static_cast<std::streamoff>(offset));
  std::uint64_t number = 0;
  for (int i = 0; i < 8; ++i) number = number << 8U | static_cast<std::uint8_t>(file.get());
  return number;
}

// An FST file is a chain of blocks, each a type and then a length that counts itself. A block of
// value changes ends with its table of times, of 1 to 10 bytes each, and then three numbers: the
// table's bytes, its compressed bytes and its times. They are noise if the block was cut short.
bool has_whole_blocks(const std::filesystem::path& path) {
  constexpr int kValueChanges = 8;
  std::ifstream file{path, std::ios::binary | std::ios::ate};
  const auto size = static_cast<std::uint64_t>(file.tellg());
  for (std::uint64_t start = 0; file && start < size;) {
    const int type = file.seekg(static_cast<std::streamoff>(start)).get();
    const std::uint64_t length = big_endian_at(file, start + 1);
    if (length < 8 || length >= size - start) return false;
    start += 1 + length;
    if (type != kValueChanges) continue;
    const std::uint64_t table_bytes = big_endian_at(file, start - 24);
    const std::uint64_t times = big_endian_at(file, start - 8);
    if (times > UINT32_MAX || table_bytes < times || table_bytes > 10 * times) return false;
  }
  return file && size > 0;
}

}  // namespace

WaveWriter::WaveWriter(std::filesystem::path file) : file_{std::move(file)} {
  // The FST writer would remove a device or a pipe, and put a file in its place.
  if (std::error_code unknown; is_other(status(file_, unknown))) {
    throw InputError{
        fmt::format("a waveform needs an ordinary file, and {} is not one", file_.string())};
  }
  if (!std::ofstream{file_}) {
    throw InputError{fmt::format("cannot write the waveform {}", file_.string())};
  }
  fst_ = std::make_unique<VerilatedFstC>();
}

// The only sign that the writer gives of a failure is what it leaves in errno.
template <typename Write>
void WaveWriter::checked(Write write) {
  if (!fst_) return;
  errno = 0;
  write();
  if (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO) {
    give_up(std::strerror(errno));
  }
}

WaveWriter::~WaveWriter() {
  if (!fst_ || !fst_->isOpen()) return;
  checked([] { std::fflush(nullptr); });
  checked([&] { fst_->close(); });
  // While it closes, the writer also clears errno.
  if (fst_ && !has_whole_blocks(file_)) give_up("part of it is missing; is the disk full?");
}

void WaveWriter::open() {
  fst_->set_time_resolution("1ns");
  checked([&] {
    fst_->open(file_.c_str());
    std::fflush(nullptr);  // the writer's temporary files, whose streams it keeps to itself
  });
}

void WaveWriter::record(Cycles time) {
  checked([&] { fst_->dump(static_cast<std::uint64_t>(time.value)); });
}

void WaveWriter::give_up(std::string_view reason) {
  std::cerr << "weft: cannot write the waveform " << file_ << ": " << reason << '\n';
  // An open writer is leaked, since closing maps its temporary files and crashes if one is short.
  if (fst_->isOpen()) std::ignore = fst_.release();
  fst_.reset();
  std::error_code ignored;
  std::filesystem::remove(file_, ignored);
  std::filesystem::remove(file_.string() + ".hier", ignored);
}

}  // namespace weft

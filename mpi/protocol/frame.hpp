// Values packed for the socket between a rank and the launcher, which are on one computer.
#pragma once

#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace weft::mpi {

using Piece = std::vector<std::byte>;
using PieceView = std::span<const std::byte>;

class Garbled : public std::runtime_error {
 public:
  Garbled() : std::runtime_error{"something other than MPI has written to its socket"} {}
};

// Values are taken in the order that they were put.
class Frame {
 public:
  template <typename T>
  Frame& put(const T& value) {
    static_assert(std::is_trivially_copyable_v<T>);
    return append(std::as_bytes(std::span{&value, 1}));
  }
  Frame& put_bytes(PieceView bytes) { return put(bytes.size()).append(bytes); }
  Frame& put_text(std::string_view text) { return put_bytes(std::as_bytes(std::span{text})); }
  Frame& put_texts(const std::vector<std::string>& texts) {
    put(texts.size());
    for (const std::string& text : texts) put_text(text);
    return *this;
  }
  Frame& put_numbers(const std::vector<int>& numbers) {
    return put_bytes(std::as_bytes(std::span{numbers}));
  }
  template <typename Pieces>
  Frame& put_pieces(const Pieces& pieces) {
    put(pieces.size());
    for (const PieceView piece : pieces) put_bytes(piece);
    return *this;
  }
  Frame& put_joined(const std::vector<PieceView>& pieces) {  // for one take_bytes()
    std::size_t total = 0;
    for (const PieceView piece : pieces) total += piece.size();
    put(total);
    for (const PieceView piece : pieces) append(piece);
    return *this;
  }

  template <typename T>
  T take() {
    T value{};
    std::ranges::copy(next(sizeof(T)), reinterpret_cast<std::byte*>(&value));
    return value;
  }
  template <typename T>
  T last() {
    const std::size_t taken = std::exchange(taken_, bytes_.size() - sizeof(T));
    const T value = take<T>();
    taken_ = taken;
    return value;
  }
  PieceView take_bytes() { return next(take<std::size_t>()); }  // valid while the frame is
  std::string take_text() {
    const PieceView bytes = take_bytes();
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }
  std::vector<std::string> take_texts() {
    std::vector<std::string> texts(take<std::size_t>());
    for (std::string& text : texts) text = take_text();
    return texts;
  }
  std::vector<int> take_numbers() {
    std::vector<int> numbers(take<std::size_t>() / sizeof(int));
    for (int& number : numbers) number = take<int>();
    return numbers;
  }
  std::vector<PieceView> take_pieces() {
    std::vector<PieceView> pieces(take<std::size_t>());
    for (PieceView& piece : pieces) piece = take_bytes();
    return pieces;
  }

  // These return false if the other end has gone.

  bool send(int socket) {
    const Header header{kMagic, bytes_.size() - sizeof(Header)};
    std::ranges::copy(std::as_bytes(std::span{&header, 1}), bytes_.begin());
    for (PieceView left = bytes_; !left.empty();) {
      const ssize_t sent = ::send(socket, left.data(), left.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) return false;
      if (sent > 0) left = left.subspan(sent);
    }
    return true;
  }

  // `keep_waiting` is asked whenever the socket's own time-out passes.
  template <typename Condition>
  bool receive(int socket, Condition keep_waiting) {
    const auto fill = [&](std::span<std::byte> left) {
      while (!left.empty()) {
        const ssize_t got = ::recv(socket, left.data(), left.size(), 0);
        if (got == 0) return false;
        if (got < 0 && errno != EINTR && (errno != EAGAIN || !keep_waiting())) return false;
        if (got > 0) left = left.subspan(got);
      }
      return true;
    };
    Header header;
    if (!fill(std::as_writable_bytes(std::span{&header, 1}))) return false;
    if (header.magic != kMagic) throw Garbled{};
    bytes_.resize(sizeof(Header) + header.bytes);
    taken_ = sizeof(Header);
    return fill(std::span{bytes_}.subspan(taken_));
  }

 private:
  static constexpr std::uint64_t kMagic = 0x49504d2d74666557;  // "Weft-MPI"

  struct Header {
    std::uint64_t magic = 0;
    std::uint64_t bytes = 0;
  };

  Frame& append(PieceView bytes) {
    bytes_.resize(bytes_.size() + bytes.size());
    std::ranges::copy(bytes, bytes_.end() - std::ssize(bytes));
    return *this;
  }

  PieceView next(std::size_t count) {
    if (count > bytes_.size() - taken_) throw Garbled{};
    taken_ += count;
    return PieceView{bytes_}.subspan(taken_ - count, count);
  }

  Piece bytes_ = Piece(sizeof(Header));
  std::size_t taken_ = sizeof(Header);
};

}  // namespace weft::mpi

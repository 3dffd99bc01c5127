// Views of a program's data as the bytes that the driver moves.
#pragma once

#include <cstddef>
#include <cstring>
#include <iterator>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace weft {

using Bytes = std::vector<std::byte>;
using ByteView = std::span<const std::byte>;
using WritableBytes = std::span<std::byte>;

// A type whose bytes mean the same on another node.
template <typename T>
concept PlainData = std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>;

namespace driver {

// A contiguous container's elements, or else the object itself.
template <typename T>
auto elements_of(T& data) {
  if constexpr (requires { std::span{std::data(data), std::size(data)}; }) {
    return std::span{std::data(data), std::size(data)};
  } else {
    return std::span{&data, 1};
  }
}

// Throws UsageError unless the two sizes are equal.
void check_value_size(std::size_t given, std::size_t wanted);

// Whether this is in the read-only part of the program's image, where string literals are. The
// language gives a literal the type of any other const char array, so only its place can tell.
bool lies_among_literals(const char* text);

}  // namespace driver

// Takes a plain object, a contiguous container of them, or text without its final zero. Text is a
// char pointer or a string literal, which includes a static constant array that ends as one does.
// Any other array of char is taken whole.
template <typename T>
ByteView bytes_of(T&& data) {
  using Given = std::remove_reference_t<T>;
  if constexpr (std::is_same_v<std::remove_extent_t<Given>, const char> && std::is_array_v<Given>) {
    const std::size_t size = std::size(data);
    const bool literal = data[size - 1] == '\0' && driver::lies_among_literals(data);
    return std::as_bytes(std::span{data, literal ? size - 1 : size});
  } else if constexpr (std::is_pointer_v<Given> && std::is_convertible_v<Given, const char*>) {
    return bytes_of(std::string_view{data});
  } else {
    const auto elements = driver::elements_of(data);
    static_assert(PlainData<typename decltype(elements)::value_type>);
    return std::as_bytes(elements);
  }
}

template <typename T>
WritableBytes writable_bytes_of(T& data) {
  const auto elements = driver::elements_of(data);
  static_assert(PlainData<typename decltype(elements)::value_type>);
  return std::as_writable_bytes(elements);
}

// The reverse of bytes_of(). They throw UsageError unless the bytes are one T, or whole ones.

template <PlainData T>
T value_of(ByteView bytes) {
  driver::check_value_size(bytes.size(), sizeof(T));
  T value;
  std::memcpy(&value, bytes.data(), sizeof(T));
  return value;
}

template <PlainData T>
std::vector<T> values_of(ByteView bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  driver::check_value_size(bytes.size(), values.size() * sizeof(T));
  if (!bytes.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
  return values;
}

}  // namespace weft

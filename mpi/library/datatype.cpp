#include "datatype.hpp"

#include <climits>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "rank.hpp"

char weft_mpi_in_place;

namespace weft::mpi {
namespace {

// The standard's families of operations.
enum Families : unsigned {
  kOrdering = 1,
  kArithmetic = 2,
  kLogical = 4,
  kBitwise = 8,
  kLocating = 16,
  kReal = kOrdering | kArithmetic,
  kInteger = kReal | kLogical | kBitwise,
};

template <typename T>
struct Located {
  T value;
  int index;
};

template <unsigned kFamilies, typename T>
bool combine_one(MPI_Op op, const T& a, T& b) {
  const auto give = [&](T result) { return b = result, true; };
  if constexpr ((kFamilies & kOrdering) != 0) {
    if (op == MPI_MAX) return give(a > b ? a : b);
    if (op == MPI_MIN) return give(a < b ? a : b);
  }
  if constexpr ((kFamilies & kArithmetic) != 0) {
    if (op == MPI_SUM) return give(a + b);
    if (op == MPI_PROD) return give(a * b);
  }
  if constexpr ((kFamilies & kLogical) != 0) {
    if (op == MPI_LAND) return give(a && b);
    if (op == MPI_LOR) return give(a || b);
    if (op == MPI_LXOR) return give(!a != !b);
  }
  if constexpr ((kFamilies & kBitwise) != 0) {
    if (op == MPI_BAND) return give(a & b);
    if (op == MPI_BOR) return give(a | b);
    if (op == MPI_BXOR) return give(a ^ b);
  }
  if constexpr ((kFamilies & kLocating) != 0) {
    const bool wins_tie = a.value == b.value && a.index < b.index;
    if (op == MPI_MAXLOC) return give(a.value > b.value || wins_tie ? a : b);
    if (op == MPI_MINLOC) return give(a.value < b.value || wins_tie ? a : b);
  }
  return false;
}

template <unsigned kFamilies, typename T>
bool combine_arrays(MPI_Op op, const std::byte* earlier, std::span<std::byte> later) {
  T a{};
  T b{};
  if (!combine_one<kFamilies>(op, a, b)) return false;
  for (std::size_t at = 0; at + sizeof(T) <= later.size(); at += sizeof(T)) {
    std::memcpy(&a, earlier + at, sizeof(T));
    std::memcpy(&b, &later[at], sizeof(T));
    combine_one<kFamilies>(op, a, b);
    std::memcpy(&later[at], &b, sizeof(T));
  }
  return true;
}

template <typename T, unsigned kFamilies = kInteger>
constexpr Datatype kBasic{sizeof(T), sizeof(T), combine_arrays<kFamilies, T>};

template <typename T>
constexpr Datatype kPair{sizeof(T) + sizeof(int), sizeof(Located<T>),
                         combine_arrays<kLocating, Located<T>>,
                         PairLayout{sizeof(T), offsetof(Located<T>, index), sizeof(Located<T>)}};

constexpr std::pair<MPI_Datatype, Datatype> kPredefinedTypes[] = {
    {MPI_BYTE, kBasic<unsigned char, kBitwise>},
    {MPI_PACKED, kBasic<unsigned char, 0>},
    {MPI_CHAR, kBasic<char>},
    {MPI_WCHAR, kBasic<wchar_t, 0>},
    {MPI_SIGNED_CHAR, kBasic<signed char>},
    {MPI_UNSIGNED_CHAR, kBasic<unsigned char>},
    {MPI_SHORT, kBasic<short>},
    {MPI_UNSIGNED_SHORT, kBasic<unsigned short>},
    {MPI_INT, kBasic<int>},
    {MPI_UNSIGNED, kBasic<unsigned>},
    {MPI_LONG, kBasic<long>},
    {MPI_UNSIGNED_LONG, kBasic<unsigned long>},
    {MPI_LONG_LONG, kBasic<long long>},
    {MPI_UNSIGNED_LONG_LONG, kBasic<unsigned long long>},
    {MPI_INT8_T, kBasic<std::int8_t>},
    {MPI_UINT8_T, kBasic<std::uint8_t>},
    {MPI_INT16_T, kBasic<std::int16_t>},
    {MPI_UINT16_T, kBasic<std::uint16_t>},
    {MPI_INT32_T, kBasic<std::int32_t>},
    {MPI_UINT32_T, kBasic<std::uint32_t>},
    {MPI_INT64_T, kBasic<std::int64_t>},
    {MPI_UINT64_T, kBasic<std::uint64_t>},
    {MPI_AINT, kBasic<MPI_Aint>},
    {MPI_OFFSET, kBasic<MPI_Offset>},
    {MPI_C_BOOL, kBasic<bool, kLogical>},
    {MPI_FLOAT, kBasic<float, kReal>},
    {MPI_DOUBLE, kBasic<double, kReal>},
    {MPI_LONG_DOUBLE, kBasic<long double, kReal>},
    {MPI_C_FLOAT_COMPLEX, kBasic<__complex__ float, kArithmetic>},
    {MPI_C_DOUBLE_COMPLEX, kBasic<__complex__ double, kArithmetic>},
    {MPI_C_LONG_DOUBLE_COMPLEX, kBasic<__complex__ long double, kArithmetic>},
    {MPI_SHORT_INT, kPair<short>},
    {MPI_2INT, kPair<int>},
    {MPI_LONG_INT, kPair<long>},
    {MPI_FLOAT_INT, kPair<float>},
    {MPI_DOUBLE_INT, kPair<double>},
    {MPI_LONG_DOUBLE_INT, kPair<long double>},
};

}  // namespace

Buffer Datatype::buffer(const void* data, int count, std::ptrdiff_t offset) const {
  if (!committed) throw Error{MPI_ERR_TYPE, "the datatype needs MPI_Type_commit first"};
  if (checked_count(count) == 0 || extent == 0) return {};
  if (data == nullptr) throw Error{MPI_ERR_BUFFER, "the buffer is null"};
  if (data == MPI_IN_PLACE) throw Error{MPI_ERR_BUFFER, "this buffer may not be MPI_IN_PLACE"};
  auto* first = static_cast<std::byte*>(const_cast<void*>(data));
  return {first + offset * static_cast<std::ptrdiff_t>(extent), count * size, pair};
}

Handles<Datatype> predefined_datatypes() {
  Handles<Datatype> types{MPI_DATATYPE_NULL, MPI_ERR_TYPE, "datatype"};
  for (const auto& [handle, type] : kPredefinedTypes) types.predefine(handle, type);
  return types;
}

extern "C" {

int MPI_Type_size(MPI_Datatype type, int* size) {
  return guard(__func__, [&](Rank& self) { pointee(size) = self.datatypes.at(type).size; });
}

int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint* lower_bound, MPI_Aint* extent) {
  return guard(__func__, [&](Rank& self) {
    pointee(extent) = self.datatypes.at(type).extent;
    pointee(lower_bound) = 0;
  });
}

int MPI_Type_contiguous(int count, MPI_Datatype type, MPI_Datatype* made) {
  return guard(__func__, [&](Rank& self) {
    const Datatype& element = self.datatypes.at(type);
    const std::size_t extent = element.extent * checked_count(count);
    if (extent > INT_MAX) throw Error{MPI_ERR_COUNT, "a datatype must be smaller than 2 GiB"};
    pointee(made) =
        self.datatypes.add({element.size * count, extent, element.combine, element.pair, false});
  });
}

int MPI_Type_commit(MPI_Datatype* type) {
  return guard(__func__, [&](Rank& self) { self.datatypes.at(pointee(type)).committed = true; });
}

int MPI_Type_free(MPI_Datatype* type) {
  return guard(__func__, [&](Rank& self) { self.datatypes.free(pointee(type)); });
}

int MPI_Get_address(const void* location, MPI_Aint* address) {
  return guard(__func__, [&](Rank&) { pointee(address) = reinterpret_cast<MPI_Aint>(location); });
}

}  // extern "C"
}  // namespace weft::mpi

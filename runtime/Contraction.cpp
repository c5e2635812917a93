// Matrix products and convolutions of any layout. Each address is a sum of one
// offset for the row, one for the column and one for the term, so tables of
// offsets make them all one matrix product. Terms are added in the same order
// at each vector width, and never fused, so every machine gives the same bits.
// Nothing here may need the C++ library.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compile/ContractionLoop.h"
#include "Guard-c/Runtime.h"

#include <algorithm>
#include <cstring>

namespace mlir::guard {
namespace {

/// As many as fill sixteen vector registers.
constexpr uint64_t kTileRows = 6;
/// So many terms are added in their own type, and such sums in a wider one.
constexpr uint64_t kTermsPerSum = 256;
/// Bounds the memory of a panel.
constexpr uint64_t kTermsPerPanel = 1 << 14;

struct Offsets {
  uint64_t lhs, rhs, result;
};

/// The loops of one role, as one.
struct Axis {
  uint64_t size() const {
    uint64_t product = 1;
    for (const ContractionLoop *loop = begin; loop != end; ++loop)
      if (loop->role == static_cast<uint64_t>(role))
        product *= loop->count;
    return product;
  }

  Offsets at(uint64_t position) const {
    Offsets offsets{};
    for (const ContractionLoop *loop = end; loop-- != begin;) {
      if (loop->role != static_cast<uint64_t>(role))
        continue;
      uint64_t index = position % loop->count;
      position /= loop->count;
      offsets.lhs += index * loop->lhsStride;
      offsets.rhs += index * loop->rhsStride;
      offsets.result += index * loop->resultStride;
    }
    if (isSwapped)
      std::swap(offsets.lhs, offsets.rhs);
    return offsets;
  }

  const ContractionLoop *begin, *end;
  LoopRole role;
  bool isSwapped = false;
};

template <typename T>
T *allocate(uint64_t count) {
  return static_cast<T *>(guardAllocate(count * sizeof(T)));
}

/// Copies a few columns of the right factor into a panel, and multiplies a few
/// rows of the left one with that at a time.
template <typename T, typename Wide, uint64_t VectorBytes>
struct Product {
  // NOLINTNEXTLINE(modernize-use-using): GCC would drop the attribute.
  typedef T Vector __attribute__((vector_size(VectorBytes)));
  static constexpr uint64_t kLanes = VectorBytes / sizeof(T);
  static constexpr uint64_t kTileColumns = 2 * kLanes;

  template <uint64_t Rows>
  [[gnu::always_inline]] void addTile(const T *lhs, const Offsets *rows,
                                      T *result) const {
    // Only -0 leaves every float as it is.
    Wide totals[Rows][kTileColumns];
    for (auto &row : totals)
      for (Wide &total : row)
        total = -Wide();
    for (uint64_t first = 0; first < termCount; first += kTermsPerSum) {
      Vector sums[Rows][2];
#pragma GCC unroll 6
      for (uint64_t row = 0; row < Rows; ++row)
        sums[row][0] = sums[row][1] = -Vector{};
      uint64_t last = std::min(first + kTermsPerSum, termCount);
      for (uint64_t term = first; term < last; ++term) {
        Vector low, high;
        std::memcpy(&low, panel + (term * kTileColumns), VectorBytes);
        std::memcpy(&high, panel + (term * kTileColumns) + kLanes, VectorBytes);
        const T *column = lhs + terms[term].lhs;
#pragma GCC unroll 6
        for (uint64_t row = 0; row < Rows; ++row) {
          T factor = column[rows[row].lhs];
          sums[row][0] += low * factor;
          sums[row][1] += high * factor;
        }
      }
#pragma GCC unroll 6
      for (uint64_t row = 0; row < Rows; ++row) {
        T lanes[kTileColumns];
        Vector low = sums[row][0], high = sums[row][1];
        std::memcpy(lanes, &low, VectorBytes);
        std::memcpy(lanes + kLanes, &high, VectorBytes);
        for (uint64_t lane = 0; lane < kTileColumns; ++lane)
          totals[row][lane] += lanes[lane];
      }
    }
    for (uint64_t row = 0; row < Rows; ++row)
      for (uint64_t lane = 0; lane < columnCount; ++lane) {
        T &element = result[rows[row].result + columns[lane].result];
        element = static_cast<T>(element + totals[row][lane]);
      }
  }

  /// A last panel repeats its last column.
  [[gnu::always_inline]] void fillPanel(const T *rhs, Axis axis,
                                        uint64_t first) {
    columnCount = std::min(kTileColumns, axis.size() - first);
    for (uint64_t lane = 0; lane < kTileColumns; ++lane)
      columns[lane] = axis.at(first + std::min(lane, columnCount - 1));
    for (uint64_t term = 0; term < termCount; ++term)
      for (uint64_t lane = 0; lane < kTileColumns; ++lane)
        panel[(term * kTileColumns) + lane] =
            rhs[terms[term].rhs + columns[lane].rhs];
  }

  /// Copying an element costs as much as using it in some dozens of rows.
  static uint64_t cost(Axis rows, Axis columns) {
    return ((columns.size() + kTileColumns - 1) / kTileColumns) *
           (rows.size() + 24);
  }

  [[gnu::always_inline]] void run(const ContractionLoop *begin,
                                  const ContractionLoop *end, const T *lhs,
                                  const T *rhs, T *result) {
    if (std::any_of(begin, end, [](auto &loop) { return loop.count == 0; }))
      return;
    Axis down{begin, end, LoopRole::Lhs}, across{begin, end, LoopRole::Rhs},
        batches{begin, end, LoopRole::Batch}, sum{begin, end, LoopRole::Sum};
    if (cost(across, down) < cost(down, across)) {
      std::swap(lhs, rhs);
      std::swap(down, across);
      down.isSwapped = across.isSwapped = batches.isSwapped = sum.isSwapped =
          true;
    }
    uint64_t rowCount = down.size();
    Offsets *rows = allocate<Offsets>(rowCount);
    for (uint64_t row = 0; row < rowCount; ++row)
      rows[row] = down.at(row);
    uint64_t mostTerms = std::min(sum.size(), kTermsPerPanel);
    terms = allocate<Offsets>(mostTerms);
    // With room to start at a line of the cache.
    char *memory = allocate<char>((mostTerms * 2 * VectorBytes) + 64);
    panel = reinterpret_cast<T *>(memory +
                                  (-reinterpret_cast<uintptr_t>(memory) % 64));
    for (uint64_t first = 0; first < sum.size(); first += mostTerms) {
      termCount = std::min(mostTerms, sum.size() - first);
      for (uint64_t term = 0; term < termCount; ++term)
        terms[term] = sum.at(first + term);
      for (uint64_t batch = 0; batch < batches.size(); ++batch) {
        Offsets start = batches.at(batch);
        for (uint64_t column = 0; column < across.size();
             column += kTileColumns) {
          fillPanel(rhs + start.rhs, across, column);
          uint64_t row = 0;
          for (; row + kTileRows <= rowCount; row += kTileRows)
            addTile<kTileRows>(lhs + start.lhs, rows + row,
                               result + start.result);
          for (; row < rowCount; ++row)
            addTile<1>(lhs + start.lhs, rows + row, result + start.result);
        }
      }
    }
    guardFree(memory);
    guardFree(terms);
    guardFree(rows);
  }

  T *panel;
  Offsets *terms, columns[kTileColumns];
  uint64_t termCount, columnCount;
};

#ifdef __x86_64__
template <typename T, typename Wide>
[[gnu::target("avx2")]] void
contractWithAvx2(const ContractionLoop *begin, const ContractionLoop *end,
                 const T *lhs, const T *rhs, T *result) {
  Product<T, Wide, 32>().run(begin, end, lhs, rhs, result);
}
#endif

template <typename T, typename Wide>
void contract(const ContractionLoop *loops, uint64_t count, const T *lhs,
              const T *rhs, T *result) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2"))
    return contractWithAvx2<T, Wide>(loops, loops + count, lhs, rhs, result);
#endif
  Product<T, Wide, 16>().run(loops, loops + count, lhs, rhs, result);
}

} // namespace

extern "C" void guardContractF32(const ContractionLoop *loops, uint64_t count,
                                 const float *lhs, const float *rhs,
                                 float *result) {
  contract<float, double>(loops, count, lhs, rhs, result);
}

extern "C" void guardContractF64(const ContractionLoop *loops, uint64_t count,
                                 const double *lhs, const double *rhs,
                                 double *result) {
  contract<double, double>(loops, count, lhs, rhs, result);
}

extern "C" void guardContractI32(const ContractionLoop *loops, uint64_t count,
                                 const uint32_t *lhs, const uint32_t *rhs,
                                 uint32_t *result) {
  contract<uint32_t, uint32_t>(loops, count, lhs, rhs, result);
}

} // namespace mlir::guard

// The GPU executor that spreads a matrix's rows over the registers of a few lanes.
//
// Rows never move: each carries a label, and an exchange swaps labels. Lanes show each other an
// entry by writing it to the matrix's home in memory. From then on the entry lives there
// and its register is dead, so updates can run over every row with no test.
#pragma once

#include <shoal/detail/matrix_ref.hpp>
#include <shoal/detail/part.hpp>
#include <shoal/execution/lane_groups.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A row that this lane holds. It indexes registers by its slot and memory by its label.
struct HeldRow {
  int slot;
  int label;
  SHOAL_INLINE operator int() const { return label; }
};

template <class Home, int Slots>
struct RegisterRows {
  using Element = typename Home::Element;
  static constexpr int width = decltype(std::declval<Home>().cols())::capacity;

  Home home;
  mutable Element entries[Slots][width / 4 * 4 + 4];  // Spare ones complete a group of four

  SHOAL_INLINE auto rows() const { return home.rows(); }
  SHOAL_INLINE auto cols() const { return home.cols(); }
  SHOAL_INLINE Element& operator()(HeldRow i, int j) const { return entries[i.slot][j]; }
};

// A column in registers, with an entry for each slot.
template <class T>
struct EverySlot {
  const T* entries;
  SHOAL_INLINE T operator()(HeldRow i, int) const { return entries[i.slot]; }
};

// `Group` is the lanes that share the matrix. Each holds up to Slots rows.
template <class Group, int Slots>
class InRegisters {
 public:
  static constexpr bool serves_teams = false;

  SHOAL_DEVICE InRegisters(Group group, int own_row) : group_(group) {
    repeat<Slots>([&](int slot) { labels_[slot] = own_row + slot * group.count; });
  }

  SHOAL_DEVICE void sync() const { group_.sync(); }

  template <Part Where = Part::all, class Home>
  SHOAL_DEVICE RegisterRows<Home, Slots> distribute(const Home& home) const {
    // An entry left undefined would hold on to a register of its own from the kernel's start.
    RegisterRows<Home, Slots> A{home, {}};
    for_own_entries<Where>(home, [&](HeldRow i, int j) { A(i, j) = home(i, j); });
    // A copy: Clang puts a returned variable in scratch memory on AMD GPUs if a lambda captures it.
    return decltype(A)(A);
  }

  // What has been shared is at home already.
  template <Part Where, Part... Unshared, class Matrix>
  SHOAL_DEVICE void collect(const Matrix& A) const {
    // The last shared row may still be read, in loads that the compiler has widened over these.
    if constexpr (sizeof...(Unshared) > 0) sync();
    (for_own_entries<Unshared>(A, [&](HeldRow i, int j) { A.home(i, j) = A(i, j); }), ...);
  }

  template <class Matrix, class Cols>
  SHOAL_DEVICE auto share_row(const Matrix& A, int k, Cols cols) const {
    for_own_rows(A.rows().only(k),
                 [&](HeldRow i) { for_each(cols, [&](int j) { A.home(k, j) = A(i, j); }); });
    if constexpr (Matrix::width > 0) sync();
    return A.home;
  }

  template <class Matrix, class Rows>
  SHOAL_DEVICE auto share_column(const Matrix& A, Rows rows, int j) const {
    for_own_rows(rows, [&](HeldRow i) { A.home(i, j) = A(i, j); });
    sync();
    return A.home;
  }

  template <class T, class Value>
  SHOAL_DEVICE void assign(T& entry, const Value& value) const {
    if (group_.rank == 0) entry = static_cast<T>(value);
  }

  template <class Matrix, class Real>
  SHOAL_DEVICE void set_diagonal(const Matrix& A, int k, Real value) const {
    assign(A.home(k, k), value);
  }

  template <class Rows, class Weight>
  SHOAL_DEVICE int heaviest_row(Rows rows, const Weight& weight) const {
    std::uint64_t bits[Slots];
    for_all_rows([&](HeldRow i) { bits[i.slot] = weight_bits(weight(i)); });

    // One reduction of the leading bits and the label decides, unless another row comes close.
    constexpr unsigned label_bits = Group::most_rows - 1;
    const auto key = [&](HeldRow i) {
      return (unsigned(bits[i.slot] >> 32) | label_bits) ^ i.label;
    };
    unsigned best = 0;
    for_all_rows([&](HeldRow i) { best = max(best, rows.contains(i) ? key(i) : 0U); });
    best = group_.greatest(best);
    bool is_close = false;
    for_all_rows(
        [&](HeldRow i) { is_close |= rows.contains(i) && best - key(i) - 1 < label_bits; });
    if (!group_.any(is_close)) [[likely]]
      return int(~best & label_bits);

    std::uint64_t greatest = 0;
    int first = Group::most_rows;
    for_own_rows(rows, [&](HeldRow i) {
      if (bits[i.slot] < greatest || (bits[i.slot] == greatest && i > first)) return;
      greatest = bits[i.slot];
      first = i;
    });
    return settle(group_, greatest, first);
  }

  template <class... Matrices>
  SHOAL_DEVICE void exchange(int k, int p, const Matrices&...) {
    repeat<Slots>([&](int slot) {
      int& label = labels_[slot];
      label = label == p ? k : (label == k ? p : label);
    });
  }

  // The rows outside the range have been shared.
  template <class Matrix, class Rows, class Function>
  SHOAL_DEVICE void transform_column(const Matrix& A, Rows, int j, const Function& function) const {
    for_all_rows([&](HeldRow i) { A(i, j) = function(A(i, j)); });
  }

  template <class Rows, class Function>
  SHOAL_DEVICE auto tabulate(Rows rows, const Function& function) const {
    Kokkos::Array<decltype(function(0)), Slots> table{};
    for_own_rows(rows, [&](HeldRow i) { table[i.slot] = function(i); });
    return decltype(table)(table);
  }

  template <class Matrix, class Table>
  SHOAL_DEVICE void transform_row(const Matrix& A, int k, const Table& table) const {
    for_own_rows(A.rows().only(k), [&](HeldRow i) {
      for_each(A.cols(), [&](int j) { A(i, j) = table[i.slot](A(i, j)); });
    });
  }

  // The number, not negative, that the holder of row k has in its slot.
  SHOAL_DEVICE int from_row(int k, const int (&numbers)[Slots]) const {
    int own = 0;
    for_all_rows([&](HeldRow i) { own = i.label == k ? numbers[i.slot] : own; });
    return int(group_.greatest(unsigned(own)));
  }

  // Also those that lie outside the matrix.
  template <class Visit>
  SHOAL_DEVICE void for_all_rows(const Visit& visit) const {
    repeat<Slots>([&](int slot) { visit(HeldRow{slot, labels_[slot]}); });
  }

  template <class Rows, class Visit>
  SHOAL_DEVICE void for_own_rows(Rows rows, const Visit& visit) const {
    repeat<Slots>([&](int slot) {
      if (rows.contains(labels_[slot])) visit(HeldRow{slot, labels_[slot]});
    });
  }

  template <Part = Part::all, class Matrix, class Rows, class Cols, class Left, class Right>
  SHOAL_DEVICE void subtract_product(const Matrix& C, Rows rows, Cols cols, const Left& X,
                                     const Right& Y, One k) const {
    typename Matrix::Element x[Slots]{};
    const auto read = [&](HeldRow i) { x[i.slot] = X(i, k.begin); };
    // In memory, the rows outside the range may be none of our business.
    if constexpr (requires { X.entries; }) for_all_rows(read);
    else for_own_rows(rows, read);

    for_columns(group_, cols, [&](int j) {
      const auto y = Y(k.begin, j);
      for_all_rows([&](HeldRow i) { C(i, j) = minus_product(C(i, j), x[i.slot], y); });
    });
  }

 private:
  // One copy serves all unrolled steps, which barely fit the instruction cache.
  __device__ __attribute__((noinline)) static int settle(Group group, std::uint64_t bits,
                                                         int label) {
    return first_of_greatest(group, bits, label);
  }

  template <Part Where, class Matrix, class Visit>
  SHOAL_DEVICE void for_own_entries(const Matrix& A, const Visit& visit) const {
    for_own_rows(A.rows(), [&](HeldRow i) {
      for_each(A.cols(), [&](int j) {
        if (in_part(Where, i, j)) visit(i, j);
      });
    });
    sync();
  }

 protected:
  Group group_;
  int labels_[Slots];
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif

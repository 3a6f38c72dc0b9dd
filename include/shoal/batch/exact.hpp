// The CPU mapping for the smallest square matrices, if they are dense and row-major: packs, with
// every extent and stride known, so that nothing is left but transposes and arithmetic.
#pragma once

#include <shoal/batch/packed.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

#if !defined(SHOAL_GPU_PASS)

template <int Order, class Op>
class ExactCopy {
  using T = typename Op::Element;
  using Stored = std::remove_pointer_t<decltype(std::declval<Op>().ref.data)>;
  using Step = decltype(Op::step);
  static constexpr int cols = Op::is_vector ? 1 : Order;
  static constexpr int size = Order * cols;

 public:
  struct Storage {
    Storage() {}  // NOLINT(*-equals-default): that would clear it
    PackOf<T> entries[size];
  };

  ExactCopy(const Op& operand, Size first, int matrices, bool loads)
      : home_(matrix_at(operand.ref.data, operand.step, first)),
        step_(spacing_from(operand.step, first)),
        matrices_(matrices),
        loads_(loads) {}

  auto ref(Storage& storage) const {
    return matrix_ref(storage.entries, Fixed<Order>{}, Fixed<cols>{}, Fixed<cols>{}, Fixed<1>{});
  }

  void load(Storage& storage) const {
    if constexpr (Op::is_input) {
      if (loads_)
        Interleaver<Transfer::pack, Stored, RealOf<T>, Step>(step_, matrices_)
            .move_all(home_, storage.entries);
    }
  }

  void store(Storage& storage) const {
    if constexpr (Op::is_output)
      Interleaver<Transfer::unpack, Stored, RealOf<T>, Step>(step_, matrices_)
          .move_all(home_, storage.entries);
  }

 private:
  Stored* home_;
  Step step_;
  int matrices_;
  bool loads_;
};

#endif

template <class Work, int Order>
struct ExactKernel {
  Work work;
  int threads;

  SHOAL_FLATTEN void operator()([[maybe_unused]] int thread) const {
#if !defined(SHOAL_GPU_PASS)
    constexpr int width = simd_width<typename Work::Element>;
    // The stores could otherwise have changed it.
    Work own = work;
    const Size groups = divide_up(own.count, width);
    const Size end = groups * (thread + 1) / threads * width;
    for (Size first = groups * thread / threads * width; first < end; first += width) {
      const int matrices = int(min<Size>(width, own.count - first));
      auto result = own.operands.apply([&]<class... Ops>(const Ops&... operands) {
        return run_staged(
            own.job, Serial{},
            ExactCopy<Order, Ops>(operands, first, matrices, needs_loading<Ops>(own.job))...);
      });
      own.info.template set_lanes<width>(first, matrices, result);
    }
#endif
  }
};

template <class Op>
bool is_dense_of_order(const Op& operand, Size order) {
  const auto& A = operand.ref;
  if constexpr (Op::is_vector) return A.row_extent == order && A.row_stride == 1;
  else
    return A.row_extent == order && A.col_extent == order && A.row_stride == order &&
           A.col_stride == 1;
}

// Returns false if no kernel takes the operands.
template <int Order = largest_exact_order, class Exec, class Work>
bool launch_exact(const char* label, const Exec& exec, const Work& work) {
  if constexpr (Order < 2) {
    return false;
  } else {
    const auto fit = [](const auto&... operands) {
      return (is_dense_of_order(operands, Order) && ...);
    };
    if (!work.operands.apply_on_host(fit)) return launch_exact<Order - 1>(label, exec, work);
    const int threads = int(
        min<Size>(exec.concurrency(), divide_up(work.count, simd_width<typename Work::Element>)));
    launch_threads(label, exec, threads, ExactKernel<Work, Order>{work, threads});
    return true;
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

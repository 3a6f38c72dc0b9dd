// BatchedGemm, which the host calls on a whole batch.
#pragma once

#include <shoal/kokkos_batched/spelling/products.hpp>
#include <shoal/products.hpp>
#include <string>

namespace shoal::kokkos_batched {

/// Whether the batch index comes first or last.
struct BatchLayout {
  struct Left {};
  struct Right {};
};

namespace BaseHeuristicAlgos {
enum BASE_HEURISTIC_ALGOS : int { SQUARE, TALL, WIDE, N };
}
namespace BaseTplAlgos {
enum BASE_TPL_ALGOS : int { ARMPL = BaseHeuristicAlgos::N, MKL, N };
}
namespace BaseKokkosBatchedAlgos {
enum BASE_KOKKOS_BATCHED_ALGOS : int { KK_SERIAL = BaseTplAlgos::N, N };
}
namespace GemmTplAlgos {
enum GEMM_TPL_ALGOS : int { CUBLAS = BaseKokkosBatchedAlgos::N, MAGMA, N };
}
namespace GemmKokkosBatchedAlgos {
enum GEMM_KOKKOS_BATCHED_ALGOS : int {
  KK_TEAM = GemmTplAlgos::N,
  KK_TEAMVECTOR,
  KK_SERIALSIMD,
  KK_TEAMSIMD,
  KK_SERIAL_RANK0,
  KK_SERIAL_SHMEM,
  KK_DBLBUF,
  N
};
}

/// Keeps a program's wishes, and changes nothing: Shoal chooses.
class BatchedGemmHandle {
 public:
  int teamSz;
  int vecLen;
  bool enableDebug = false;

  // NOLINTNEXTLINE(*-explicit-*)
  BatchedGemmHandle(int algorithm = BaseHeuristicAlgos::SQUARE, int team_size = 0,
                    int vector_length = 0)
      : teamSz(team_size), vecLen(vector_length), algorithm_(algorithm) {}

  int get_kernel_algo_type() const { return algorithm_; }
  std::string get_kernel_algo_type_str() const { return "shoal::batch::gemm"; }

 private:
  int algorithm_;
};

}  // namespace shoal::kokkos_batched

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

template <class BatchIndex, class View>
auto batch_of(const View& view) {
  static_assert(View::rank() == 3, "shoal: BatchedGemm takes rank-3 Views");
  constexpr int batch = std::same_as<BatchIndex, kokkos_batched::BatchLayout::Left> ? 0 : 2;
  constexpr int rows = batch == 0 ? 1 : 0;
  return strided_matrix(strided_batch(view.data(), view.extent(batch), view.stride(batch)),
                        view.extent(rows), view.extent(rows + 1), view.stride(rows),
                        view.stride(rows + 1));
}

// Vectors are packs already, so each takes a serial call.
template <class Spelling, class Number, class Left, class Right, class Target>
struct EachProduct {
  Number alpha;
  Left A;
  Right B;
  Number beta;
  Target C;

  KOKKOS_FUNCTION void operator()(Size index) const {
    const auto own = [&](auto batch) {
      batch.first.data += index * batch.step;
      return batch.first;
    };
    Spelling::call(SerialLevel{}, alpha, own(A), own(B), beta, own(C));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched::inline SHOAL_INSTRUCTION_SET {

template <class OpA, class OpB, class BatchIndex, class Handle, class Number, class Left,
          class Right, class Target>
int BatchedGemm(Handle*, Number alpha, const Left& A, const Right& B, Number beta,
                const Target& C) {
  namespace drop_in = detail::drop_in;
  using Exec = typename Target::execution_space;
  static_assert(Kokkos::SpaceAccessibility<Exec, typename Left::memory_space>::accessible &&
                    Kokkos::SpaceAccessibility<Exec, typename Right::memory_space>::accessible,
                "shoal: the execution space of C cannot access the memory of A or B");
  auto a = drop_in::batch_of<BatchIndex>(A);
  auto b = drop_in::batch_of<BatchIndex>(B);
  auto c = drop_in::batch_of<BatchIndex>(C);
  if constexpr (is_vector<typename Target::value_type>::value) {
    if (a.count != c.count || b.count != c.count)
      throw std::invalid_argument(
          "shoal::BatchedGemm: all operands must have the same batch count");
    using Kernel = drop_in::EachProduct<drop_in::Gemm<OpA, OpB>, Number, decltype(a), decltype(b),
                                        decltype(c)>;
    Kokkos::parallel_for("shoal::BatchedGemm",
                         Kokkos::RangePolicy<Exec, Kokkos::IndexType<detail::Size>>(0, c.count),
                         Kernel{alpha, a, b, beta, c});
  } else {
    batch::gemm(Exec{}, alpha, drop_in::with_op<OpA>(a), drop_in::with_op<OpB>(b), beta, c);
  }
  return 0;
}

}  // namespace shoal::kokkos_batched::inline SHOAL_INSTRUCTION_SET

// Eigen, in place on column-major matrices, with fixed and with run-time sizes.
#include <Eigen/Cholesky>
#include <Eigen/LU>

#include "eigen.hpp"

namespace bench {
namespace {

template <int N>
struct Peer {
  using Matrix = Eigen::Matrix<Scalar, N, N>;
  using Vector = Eigen::Map<Eigen::Matrix<Scalar, N, 1>>;

  // A fixed size is fastest on Eigen's own copy, and a run-time size with no allocation for one.
  using Storage = std::conditional_t<N == Eigen::Dynamic, Eigen::Ref<Matrix>, Matrix>;

  template <class Decomposition, class Then>
  static void factor_each(const Batch& p, const Then& then) {
    auto* matrices = reinterpret_cast<Scalar*>(p.matrices.data());
    auto* vectors = reinterpret_cast<Scalar*>(p.vectors.data());
    Kokkos::parallel_for(p.count, [&](std::int64_t b) {
      Eigen::Map<Matrix> A(matrices + b * p.n * p.n, p.n, p.n);
      Vector x(vectors + b * p.n, p.n);
      then(Decomposition(A), A, x, &p.pivots(b * p.n));
    });
  }

  // Exposes the exchanges, which Eigen otherwise gives only as a permutation.
  struct LU : Eigen::PartialPivLU<Storage> {
    explicit LU(Eigen::Map<Matrix>& A) : Eigen::PartialPivLU<Storage>(A) {}
    const auto& exchanges() const { return this->m_rowsTranspositions.indices(); }
  };

  static void lu(const Batch& p) {
    factor_each<LU>(p, [](const LU& factors, auto& A, auto&, int* piv) {
      if (N != Eigen::Dynamic) A = factors.matrixLU();
      std::copy_n(factors.exchanges().data(), A.rows(), piv);
    });
  }

  static void cholesky(const Batch& p) {
    factor_each<Eigen::LLT<Storage>>(p, [](const auto& factors, auto& A, auto&, int*) {
      if (N != Eigen::Dynamic) A = factors.matrixLLT();
    });
  }

  template <class Decomposition>
  static void solve(const Batch& p) {
    factor_each<Decomposition>(
        p, [](const auto& factors, auto&, Vector& x, int*) { x = factors.solve(x); });
  }

  static void enter_all() {
    const auto add = enter_eigen<N>;
    add("lu", lu);
    add("cholesky", cholesky);
    add("solve", solve<LU>);
    add("solve_spd", solve<Eigen::LLT<Storage>>);
  }
};

template <int... N>
bool enter_sizes() {
  (Peer<N>::enter_all(), ...);
  return true;
}

const bool entered = enter_sizes<3, 4, 7, 8, 16, 32, Eigen::Dynamic>();

}  // namespace
}  // namespace bench

// Eigen's products, inverse, QR and spectra, with fixed and with run-time sizes.
#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <Eigen/QR>
#include <Eigen/SVD>

#include "eigen.hpp"

namespace bench {
namespace {

constexpr int all_vectors = Eigen::ComputeFullU | Eigen::ComputeFullV;

#if EIGEN_VERSION_AT_LEAST(3, 4, 90)
template <class Matrix>
using FullSVD = Eigen::JacobiSVD<Matrix, all_vectors>;
#else
template <class Matrix>
struct FullSVD : Eigen::JacobiSVD<Matrix> {
  auto& compute(const Matrix& A) { return Eigen::JacobiSVD<Matrix>::compute(A, all_vectors); }
};
#endif

template <int N>
struct Peer {
  using Matrix = Eigen::Matrix<Scalar, N, N>;

  struct One {
    const Batch& p;
    std::int64_t b;

    auto matrix(const Kokkos::View<Element*>& all) const {
      return Eigen::Map<Matrix>(reinterpret_cast<Scalar*>(&all(b * p.n * p.n)), p.n, p.n);
    }
    auto A() const { return matrix(p.matrices); }
    auto B() const { return matrix(p.second); }
    auto C() const { return matrix(p.third); }
    auto x() const {
      return Eigen::Map<Eigen::Matrix<Scalar, N, 1>>(reinterpret_cast<Scalar*>(&p.vectors(b * p.n)),
                                                     p.n);
    }
    auto reals() const {
      return Eigen::Map<Eigen::Matrix<Real, N, 1>>(&p.real_values(b * p.n), p.n);
    }
  };

  // Each thread keeps one solver, so that a run-time size allocates once.
  template <class Solver = int, class Step>
  static void add(const std::string& routine, Step) {
    enter_eigen<N>(routine, [](const Batch& p) {
      const int threads = Exec{}.concurrency();
      Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, threads, Kokkos::ChunkSize(1)),
                           [&](int thread) {
                             Solver solver{};
                             for (std::int64_t b = p.count * thread / threads;
                                  b < p.count * (thread + 1) / threads; ++b)
                               Step{}(One{p, b}, solver);
                           });
    });
  }

  static void enter_all() {
    add("gemm", [](One v, int) { v.C().noalias() = v.A() * v.B(); });
    add<Matrix>("inverse", [](One v, Matrix& inverse) { v.A() = inverse = v.A().inverse(); });
    add("determinant", [](One v, int) { v.x()(0) = v.A().determinant(); });
    add<Eigen::HouseholderQR<Matrix>>(
        "qr", [](One v, auto& qr) { v.A() = qr.compute(v.A()).matrixQR(); });
    add<Eigen::SelfAdjointEigenSolver<Matrix>>("symmetric_eigen", [](One v, auto& eigen) {
      v.reals() = eigen.compute(v.A()).eigenvalues();
      v.B() = eigen.eigenvectors();
    });
    add<FullSVD<Matrix>>("svd", [](One v, auto& svd) {
      v.reals() = svd.compute(v.A()).singularValues();
      v.B() = svd.matrixU();
      v.C() = svd.matrixV().adjoint();
    });
  }
};

const bool entered = [] {
  Peer<3>::enter_all();
  Peer<4>::enter_all();
  Peer<8>::enter_all();
  Peer<Eigen::Dynamic>::enter_all();
  return true;
}();

}  // namespace
}  // namespace bench

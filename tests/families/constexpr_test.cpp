// The serial routines in constant expressions. This file has passed if it compiles.
#include <shoal/shoal.hpp>

namespace {

using namespace shoal;
template <int Rows, int Cols = Rows>
using Matrix = FixedMatrix<double, Rows, Cols>;
template <int Length>
using Vector = FixedVector<double, Length>;
template <int Length>
using Indices = FixedVector<int, Length>;

constexpr bool near(double x, double exact) { return x - exact < 1e-13 && exact - x < 1e-13; }

static_assert([] {
  const Matrix<2, 3> A{1, 2, 3, 4, 5, 6};
  Matrix<2> C{};
  SerialGemm::invoke(2, A, transposed(A), 0, C);
  SerialUpdateSymmetric::invoke(-1, A, 1, C, upper);
  Vector<3> y{};
  SerialGemv::invoke(1, transposed(A), Vector<2>{1, -1}, 0, y);
  return C(0, 1) == 32 && C(1, 0) == 64 && y(2) == -3 && SerialDot::invoke(y, y) == 27;
}());

static_assert([] {
  Matrix<2> A{};
  SerialSetIdentity::invoke(A);
  SerialAxpy::invoke(3, Matrix<2>{0, 1, 0, 0}, A);
  SerialExchangeRows::invoke(Indices<1>{1}, A);
  const auto [c, s, r] = SerialGivens::invoke(3.0, 4.0);
  return SerialNorm::invoke(A, one_norm) == 4 && A(1, 1) == 3 &&
         SerialNorm::invoke(Vector<2>{3, 4}) == 5 &&
         SerialIndexOfLargest::invoke(Vector<3>{1, -2, 2}) == 1 && near(c, 0.6) && near(s, 0.8) &&
         r == 5;
}());

static_assert([] {
  Matrix<2> A{0, 2, 4, 1};
  Matrix<2> singular{1, 2, 2, 4};
  Matrix<2> positive{4, 2, 2, 2};
  return SerialInverse::invoke(A) == 0 && A(0, 0) == -0.125 && A(1, 0) == 0.5 &&
         SerialInverse::invoke(singular) == 2 && SerialInverseSPD::invoke(positive) == 0 &&
         positive(1, 0) == -0.5;
}());

static_assert([] {
  Matrix<2> A{0, 2, 4, 1};
  Matrix<2> copy = A;
  Indices<2> piv{};
  Vector<condition_work_size(2)> work{};
  if (SerialLU::invoke(A, piv) != 0) return false;
  const auto [sign, log] = SerialLogDeterminantLU::invoke(A, piv);
  return SerialDeterminant::invoke(copy) == -8 && sign == -1 && near(log, 2.0794415416798357) &&
         near(SerialReciprocalConditionLU::invoke(A, 4, work), 0.4);
}());

static_assert([] {
  Matrix<3> A{0, 1, 3, 1, 0, 2, 3, 2, 0};
  Indices<3> piv{};
  Vector<3> b{11, 7, 7};
  if (SerialLDLT::invoke(A, piv, upper) != 0) return false;
  SerialSolveLDLT::invoke(A, piv, b, upper);
  return near(b(0), 1) && near(b(1), 2) && near(b(2), 3);
}());

static_assert([] {
  Matrix<2, 1> A{3, 4};
  Vector<1> tau{};
  Matrix<2> Q{};
  SerialQR::invoke(A, tau);
  SerialFormQ::invoke(A, tau, Q);
  return A(0, 0) == -5 && near(tau(0), 1.6) && near(Q(1, 0), -0.8);
}());

static_assert([] {
  Matrix<3, 2> A{1, 1, 1, 1, 1, 1};
  Vector<3> b{1, 2, 3};
  Vector<least_squares_work_size(3, 2)> work{};
  const auto [status, rank] = SerialLeastSquares::invoke(A, b, work);
  return status == 0 && rank == 1 && near(b(0), 1) && near(b(1), 1);
}());

static_assert([] {
  Matrix<3> A{2, 0, 0, 1, 2, 0, 1, 1, 2};
  Vector<3> w{};
  Matrix<3> V{};
  return SerialSymmetricEigen::invoke(A, w, V) == 0 && near(w(0), 1) && near(w(2), 4) &&
         near(V(0, 2), V(2, 2));
}());

static_assert([] {
  Matrix<2, 3> A{3, 2, 2, 2, 3, -2};
  Matrix<2, 3> copy = A;
  Vector<2> s{};
  Matrix<2> U{};
  Matrix<3> Vt{};
  Matrix<3, 2> X{};
  Vector<pseudo_inverse_work_size(2, 3)> work{};
  return SerialSVD::invoke(A, U, s, Vt) == 0 && near(s(0), 5) && near(s(1), 3) &&
         SerialPseudoInverse::invoke(copy, X, work).rank == 2 && near(X(2, 0), 2.0 / 9);
}());

#if KOKKOS_VERSION_MAJOR >= 5
static_assert([] {
  Matrix<3> A{0, 0, 1, 1, 0, 0, 0, 1, 0};
  FixedVector<Kokkos::complex<double>, 3> w{};
  FixedMatrix<Kokkos::complex<double>, 3, 3> V{};
  return SerialGeneralEigen::invoke(A, w, V) == 0 &&
         near(w(0).real() * w(1).real() * w(2).real(), 0.25);
}());
#endif

static_assert([] {
  Vector<2> below{1, 1};
  Vector<3> d{0, 1, 1};
  Vector<2> above{2, 3};
  Vector<3> b{4, 12, 5};
  return SerialSolveTridiagonal::invoke(below, d, above, b) == 0 && near(b(0), 1) && near(b(2), 3);
}());

static_assert([] {
  Matrix<2, 3> AB{4, 5, 5, 2, 2, 0};
  Vector<3> b{6, 9, 7};
  if (SerialBandCholesky::invoke(AB) != 0) return false;
  SerialSolveBandCholesky::invoke(AB, b);
  return AB(0, 2) == 2 && near(b(0), 1) && near(b(2), 1);
}());

}  // namespace

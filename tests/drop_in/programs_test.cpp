// Calls in the forms that programs written for Kokkos Kernels make them.
#include <KokkosBatched_Gemv_Decl.hpp>
#include <KokkosBatched_SVD_Decl.hpp>
#include <KokkosBatched_Trsv_Decl.hpp>
#include <KokkosBlas.hpp>
#include <KokkosBlas1_axpby.hpp>
#include <KokkosBlas1_nrm2.hpp>
#include <KokkosKernels_ArithTraits.hpp>
#include <KokkosKernels_default_types.hpp>
#include <Kokkos_ArithTraits.hpp>

#include "call.hpp"

#if KOKKOSKERNELS_VERSION < 40700 || KOKKOSKERNELS_VERSION_MAJOR < 4
#error Programs choose their calls by these macros
#endif

namespace drop_in {
namespace {

static_assert(std::is_integral_v<KokkosKernels::default_size_type>);

TEST(DropIn, ArithTraitsHaveBothNames) {
  using Real = Kokkos::ArithTraits<float>;
  using Complex = KokkosKernels::ArithTraits<Kokkos::complex<double>>;
  static_assert(std::same_as<Complex::mag_type, double> && Complex::is_complex);
  static_assert(Kokkos::ArithTraits<int>::is_integer && Real::one() == 1 && Real::zero() == 0);
  static_assert(Real::epsilon() == 0x1p-23F && Real::min() == -Real::max());
  EXPECT_EQ(Complex::abs({3, -4}), 5);
  EXPECT_EQ(Complex::conj({3, -4}), Kokkos::complex(3.0, 4.0));
  EXPECT_EQ(Real::sqrt(9), 3);
  EXPECT_TRUE(Real::isNan(Real::nan()) && !Real::isNan(Real::infinity()));
}

TEST(DropIn, HostGemvTakesALetterAndAnyHeight) {
  Generator random(doubles, 3);
  const Dense A = random.uniform(150, 70);
  const Dense x = random.uniform(70, 1);
  const auto a = shared_matrix(A);
  const auto y = shared_vector(Dense(150, 1, nan));
  KokkosBlas::gemv("N", 1, a, shared_vector(x), 0, y);
  EXPECT_TRUE(is_near(dense(y), A * x));

  const auto z = shared_vector(Dense(70, 1, nan));
  KokkosBlas::gemv(Exec{}, "t", 1, a, y, 0, z);
  EXPECT_TRUE(is_near(dense(z), applied(Op::transpose, A) * dense(y)));
  EXPECT_THROW(KokkosBlas::gemv("N", 1, a, y, 0, z), std::runtime_error);
  EXPECT_THROW(KokkosBlas::gemv("X", 1, a, z, 0, y), std::runtime_error);
}

TEST(DropIn, HostGemvConjugates) {
  using Complex = Kokkos::complex<double>;
  const Shared<Complex**> A("A", 1, 2);
  const auto x = shared_vector<Complex>({{2}});
  const auto y = shared_vector<Complex>({{1}, {1}});
  A(0, 0) = Complex(1, 2);
  A(0, 1) = Complex(0, -1);
  KokkosBlas::gemv("C", 1, A, x, 1, y);
  EXPECT_TRUE(same(dense(y), {{Value(3, -4)}, {Value(1, 2)}}));
}

TEST(DropIn, HostScalWorksInPlaceAndClearsWithZero) {
  const auto x = shared_vector(Dense(100, 1, 3));
  KokkosBlas::scal(x, -2, x);
  EXPECT_TRUE(same(dense(x), Dense(100, 1, -6)));
  KokkosBlas::scal(x, 0, shared_vector(Dense(100, 1, nan)));
  EXPECT_TRUE(same(dense(x), Dense(100, 1)));
}

CALL(ByLetter, using Product = KokkosBlas::Experimental::Gemv<KokkosBlas::Mode::Team, Any>;
     Product::invoke(member, 'N', 1.0, A, x, 0.0, y); return 0);
CALL(SerialBlas, KokkosBlas::Experimental::serial_gemv('T', 1.0, A, y, 0.0, t);
     KokkosBlas::serial_axpy(-1.0, x, t); w(0) = KokkosBlas::serial_nrm2(x); return 0);

TEST(DropIn, BlasInAKernel) {
  const Operands v{.A = shared_matrix({{1, 2}, {0, 1}}),
                   .x = shared_vector({{3}, {4}}),
                   .y = shared_vector({{nan}, {nan}}),
                   .t = shared_vector({{nan}, {nan}})};
  in_team<ByLetter>(v);
  EXPECT_TRUE(same(dense(v.y), {{11}, {4}}));
  alone<SerialBlas>(v);
  EXPECT_TRUE(same(dense(v.t), {{8}, {22}}));
  EXPECT_EQ(v.w(0), 5);
}

CALL(Integers, KokkosBlas::SerialSet::invoke(7, p); return SerialScale::invoke(-3, p));
CALL(NamedOperand, return SerialSetIdentity::invoke<Shared<double**>>(A));

TEST(DropIn, SetTakesIntegersAndACallMayNameItsTypes) {
  const Operands v{.A = shared_matrix(Dense(2, 2, nan)), .p = Shared<int*>("p", 3)};
  alone<Integers>(v);
  EXPECT_TRUE(same(dense(v.p), Dense(3, 1, -21)));
  alone<NamedOperand>(v);
  EXPECT_TRUE(same(dense(v.A), identity(2)));
}

CALL(Singular, return SerialSVD::invoke(SVD_USV_Tag{}, A, U, x, V, w));

TEST(DropIn, SVDUsesTheCornersOfLargerOperands) {
  const Dense A = Generator(doubles, 4).uniform(3, 2);
  const Operands v{.A = shared_matrix(A),
                   .U = shared_matrix(Dense(5, 5, 9)),
                   .V = shared_matrix(Dense(4, 4, 9)),
                   .x = shared_vector(Dense(4, 1, 9))};
  EXPECT_EQ(alone<Singular>(v), 0);
  const Dense S{{v.x(0), 0}, {0, v.x(1)}, {0, 0}};
  EXPECT_TRUE(is_near(block(dense(v.U), 0, 0, 3, 3) * S * block(dense(v.V), 0, 0, 2, 2), A));
  EXPECT_TRUE(same(block(dense(v.U), 3, 0, 2, 5), Dense(2, 5, 9)));
  EXPECT_TRUE(same(block(dense(v.V), 0, 2, 4, 2), Dense(4, 2, 9)));
  EXPECT_EQ(v.x(2), 9);
}

template <class Triangle>
using Substitute = TeamVectorTrsv<Member, Triangle, Plain, Diag::NonUnit, Any>;
CALL(Forwards, return Substitute<Uplo::Lower>::invoke(member, 1.0, A, x));
CALL(Backwards, return Substitute<Uplo::Upper>::invoke(member, 1.0, A, x));

TEST(DropIn, TrsvKeepsWhatItSolvedBeforeAZeroPivot) {
  const Operands lower{.A = shared_matrix({{2, 0, 0, 0}, {1, 4, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}),
                       .x = shared_vector({{2}, {9}, {0}, {0}})};
  EXPECT_EQ(in_team<Forwards>(lower), 3);
  EXPECT_TRUE(same(block(dense(lower.x), 0, 0, 2, 1), {{1}, {2}}));
  EXPECT_TRUE(all_nan(block(dense(lower.x), 2, 0, 2, 1)));

  const Operands upper{.A = shared_matrix({{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 4, 1}, {0, 0, 0, 2}}),
                       .x = shared_vector({{0}, {0}, {9}, {2}})};
  EXPECT_EQ(in_team<Backwards>(upper), 1);
  EXPECT_TRUE(all_nan(block(dense(upper.x), 0, 0, 2, 1)));
  EXPECT_TRUE(same(block(dense(upper.x), 2, 0, 2, 1), {{2}, {1}}));
}

}  // namespace
}  // namespace drop_in

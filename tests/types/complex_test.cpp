// The complex types of other libraries, where they lie.
#include <complex>
#include <shoal/helpers.hpp>
#include <shoal/lu.hpp>
#include <shoal/products.hpp>

#include "harness/shared_matrix.hpp"

#if defined(KOKKOS_ENABLE_CUDA)
#include <cuComplex.h>
using VendorComplex = cuDoubleComplex;
#elif defined(KOKKOS_ENABLE_HIP)
#include <hip/hip_complex.h>
using VendorComplex = hipDoubleComplex;
#else
namespace {
struct alignas(16) VendorComplex {
  double x, y;
};
}  // namespace
#endif

namespace {

// As MKL spells it.
struct FieldComplex {
  double real, imag;
};

struct Phasor {
  double in_phase, quadrature;
};

}  // namespace

template <>
struct shoal::complex_traits<Phasor> {
  using real_type = double;
};

namespace {

using namespace harness;
using namespace reference;

constexpr Precision complex_doubles{false, true};
constexpr int count = 19;

struct Point {
  double x, y;
};
template <class T>
concept IsKnown = requires { typename shoal::complex_traits<T>::real_type; };
static_assert(!IsKnown<Point> && IsKnown<std::complex<float>> && IsKnown<VendorComplex>);

// Column-major matrices with the least alignment that T allows.
template <class T>
struct Stack {
  int rows;
  int cols;
  Shared<double*> memory{"stack", std::size_t(2 * count * rows * cols + 1)};
  std::vector<Dense> given{};

  Stack(Generator& random, int m, int n) : rows(m), cols(n) {
    Kokkos::fence();
    for (int b = 0; b < count; ++b) put(given.emplace_back(random.uniform(m, n)), at(b), 1, m);
  }

  T* at(int b) const {
    return reinterpret_cast<T*>(memory.data() + (alignof(T) < 16 ? 1 : 0)) + b * rows * cols;
  }
  auto all() const {
    return shoal::column_major(shoal::strided_batch(at(0), count, rows * cols), rows, cols);
  }
  Dense now(int b) const { return get(rows, cols, at(b), 1, rows); }
};

template <class T>
struct ForeignComplex : testing::Test {};
using Types = testing::Types<std::complex<double>, VendorComplex, FieldComplex, Phasor>;
TYPED_TEST_SUITE(ForeignComplex, Types, );

TYPED_TEST(ForeignComplex, BatchSolves) {
  Generator random(complex_doubles, 1);
  const Shared<int*> info("info", count);
  for (const int n : {1, 3, 12, 45, 70}) {
    const Stack<TypeParam> A(random, n, n);
    const Stack<TypeParam> B(random, n, 2);
    shoal::batch::solve(Exec{}, A.all(), B.all(), info);
    for (int b = 0; b < count; ++b) {
      EXPECT_TRUE(solves(A.given[b], B.now(b), B.given[b], complex_doubles)) << n;
      EXPECT_EQ(info(b), 0);
    }
  }
}

// C += (2 + i) A^H B, where B is of Kokkos's type. Then a product of two of its columns.
template <class T>
struct Multiply {
  int n;
  T* a;
  Kokkos::complex<double>* b;
  T* c;
  T alpha;
  T* dots;

  KOKKOS_FUNCTION void operator()(int index) const {
    const int first = index * n * n;
    shoal::SerialGemm::invoke(alpha, shoal::adjoint(shoal::column_major(a + first, n, n)),
                              shoal::column_major(b + first, n, n), 1,
                              shoal::column_major(c + first, n, n));
    const T dot = shoal::SerialDot::invoke(shoal::adjoint(shoal::strided_vector(a + first, n)),
                                           shoal::strided_vector(c + first, n));
    memcpy(static_cast<void*>(dots + index), &dot, sizeof dot);
  }
};

TYPED_TEST(ForeignComplex, MixesWithKokkosComplexInAKernel) {
  Generator random(complex_doubles, 2);
  const int n = 6;
  const Stack<TypeParam> A(random, n, n);
  const Stack<Kokkos::complex<double>> B(random, n, n);
  const Stack<TypeParam> C(random, n, n);
  const Stack<TypeParam> dots(random, 1, 1);
  Kokkos::parallel_for(count,
                       Multiply<TypeParam>{n, A.at(0), B.at(0), C.at(0), {2, 1}, dots.at(0)});
  for (int b = 0; b < count; ++b) {
    const Dense adjoint = applied(Op::adjoint, A.given[b]);
    const Dense expected = C.given[b] + scaled({2, 1}, adjoint * B.given[b]);
    EXPECT_TRUE(is_near(C.now(b), expected, complex_doubles));
    EXPECT_LT(norm(dots.now(b) - block(adjoint * expected, 0, 0, 1, 1)), 1e-13);
  }
}

}  // namespace

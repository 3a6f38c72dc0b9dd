// Each case is compiled alone, and its first error must have the message in the comment above it.
// With no case selected the file compiles.
#if PIVOTS_FOR_QR || SECOND_WORK_SPACE || ARRAY_AS_TOLERANCE
#include <shoal/kokkos_batched.hpp>
#endif
#include <shoal/shoal.hpp>

using Member = Kokkos::TeamPolicy<>::member_type;

void misuse([[maybe_unused]] Kokkos::View<double**> A, [[maybe_unused]] Kokkos::View<double*> x,
            [[maybe_unused]] Kokkos::View<double***> batch, [[maybe_unused]] Kokkos::View<int*> piv,
            [[maybe_unused]] const Member& member) {
  using namespace shoal;
#if defined(WRONG_RANK)  // a matrix must have rank 2 in a kernel
  (void)SerialLU::invoke(batch, piv);
#elif defined(ONE_MATRIX_TO_FACTOR)   // rank 3 in a batch call
  batch::cholesky(Kokkos::DefaultExecutionSpace{}, A, piv);
#elif defined(NO_MEMBER)              // the first argument must be the team member
  (void)TeamLU<Member>::invoke(A, piv);
#elif defined(SERIAL_WITH_MEMBER)     // SerialX takes no team member
  (void)SerialLU::invoke(member, A, piv);
#elif defined(POLICY_AS_MEMBER)       // Member must be the member_type
  (void)TeamLU<Kokkos::TeamPolicy<>>::invoke(member, A, piv);
#elif defined(NO_PIVOTS)              // takes more or fewer arguments
  (void)SerialLU::invoke(A);
#elif defined(NO_EXECUTION_SPACE)     // must be an execution space instance
  batch::cholesky(batch, piv, upper);
#elif defined(BARE_POINTER)           // a pointer has no shape
  (void)SerialCholesky::invoke(A.data());
#elif defined(CONST_OUTPUT)           // its elements must not be const
  (void)SerialCholesky::invoke(Kokkos::View<const double**>(A));
#elif defined(INTEGER_MATRIX)         // elements must be float, double or Kokkos::complex
  (void)SerialLUNoPivot::invoke(Kokkos::View<int**>());
#elif defined(REAL_PIVOTS)            // piv must hold integers
  (void)SerialLU::invoke(A, x);
#elif defined(REAL_INFO)              // info must be a rank-1 View of integers
  batch::cholesky(Kokkos::DefaultExecutionSpace{}, batch, x);
#elif defined(MIXED_PRECISION)        // A and B must have the same element type
  (void)SerialSolve::invoke(A, Kokkos::View<float*>());
#elif defined(STATIC_RECTANGLE)       // A must be square
  (void)SerialCholesky::invoke(Kokkos::View<double[2][3]>());
#elif defined(STATIC_MISMATCH)        // B must match the order of A
  (void)SerialSolve::invoke(Kokkos::View<double[2][2]>(), Kokkos::View<double[3]>());
#elif defined(STATIC_SHORT_PIVOTS)    // piv needs min
  (void)SerialLU::invoke(Kokkos::View<double[3][3]>(), Kokkos::View<int[2]>());
#elif defined(CONFLICTING_OPTIONS)    // at most one each of lower or upper
  (void)SerialSolveTriangular::invoke(A, x, lower, upper);
#elif defined(FOREIGN_OPTION)         // does not take that option
  (void)SerialCholesky::invoke(A, unit_diagonal);
#elif defined(TRANSPOSED_WORK_SPACE)  // this one cannot be transposed
  (void)SerialSolve::invoke(transposed(A), x);
#elif defined(WRONG_PACKED_TYPE)      // the rank and the element type of the packed batch
  batch::pack(Kokkos::DefaultExecutionSpace{}, batch, PackedMatrices<float>());
#elif defined(STATIC_PRODUCT)         // the static extents of the operands disagree
  SerialGemm::invoke(1, Kokkos::View<double[2][3]>(), Kokkos::View<double[2][3]>(), 0, A);
#elif defined(COMPLEX_FACTOR)         // a complex number does not go with real operands
  SerialScale::invoke(Kokkos::complex<double>(0, 1), x);
#elif defined(REAL_EIGENVALUES)       // w and V must be Kokkos::complex
  (void)SerialGeneralEigen::invoke(A, x);
#elif defined(UNSIGNED_ONE_BASED)     // one_based takes pivots that are signed
  (void)SerialLU::invoke(A, one_based(Kokkos::View<unsigned*>()));
#elif defined(PIVOTS_FOR_QR)          // only a work space can follow
  kokkos_batched::SerialQR<void>::invoke(A, x, piv);
#elif defined(SECOND_WORK_SPACE)      // only a work space can follow
  kokkos_batched::SerialQR<void>::invoke(A, x, x, x);
#elif defined(ARRAY_AS_TOLERANCE)     // only a tolerance and a limit
  kokkos_batched::SerialSVD::invoke(kokkos_batched::SVD_S_Tag{}, A, x, x, x);
#elif defined(IGNORED_STATUS)         // nodiscard
  SerialSolve::invoke(A, x);
#endif
}

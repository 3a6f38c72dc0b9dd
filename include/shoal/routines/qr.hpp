// The routines that make and use QR factors.
#pragma once

#include <shoal/algorithms/qr.hpp>
#include <shoal/routines/choices.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Binder, class Taus, class Op>
SHOAL_INLINE constexpr auto bind_new_tau(Binder bind, Taus& tau, const Op& A) {
  return cut_to(bind(VectorRole<Use::write>{}, tau), diagonal_length(A.ref));
}

// A shorter tau selects the first reflectors.
template <class Binder, class Taus, class Op>
SHOAL_INLINE constexpr auto bind_given_tau(Binder bind, const Taus& tau, const Op& A) {
  return cut_to(bind(VectorRole<Use::read>{}, tau), diagonal_length(A.ref));
}

struct QR {
  static constexpr Form form = Form::dense;
  static constexpr bool has_exact_kernels = true;
  static constexpr bool unrolls_by_order = true;
  static constexpr Returns returns = Returns::nothing;
  static constexpr const char* routine = "QR";
  static constexpr const char* names = "A tau";

  template <class Binder, class Matrix, class Taus>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Taus& tau) {
    auto a = bind(MatrixRole<Use::update>{}, A);
    return make_task(QR{}, a, bind_new_tau(bind, tau, a));
  }

  template <class Matrix, class Taus>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Taus& tau) {
    check_elements(A, tau);
    return agree(tau.row_extent, diagonal_length(A))
               ? nullptr
               : "shoal::QR: tau needs min(rows, columns) entries";
  }

  template <class Executor, class Matrix, class Taus>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& A,
                                        const Taus& tau) const {
    factor_qr(exec, A, tau, [](int) {});
    return 0;
  }
};

struct PivotedQR {
  static constexpr Form form = Form::dense;
  static constexpr Returns returns = Returns::nothing;
  static constexpr const char* routine = "PivotedQR";
  static constexpr const char* names = "A tau order";

  template <class Binder, class Matrix, class Taus, class Order>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Taus& tau, Order& order) {
    auto a = bind(MatrixRole<Use::update>{}, A);
    return make_task(PivotedQR{}, a, bind_new_tau(bind, tau, a),
                     cut_to(bind(PivotsRole<Use::write>{}, order), a.ref.col_extent));
  }

  template <class Matrix, class Taus, class Order>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Taus& tau,
                                                    const Order& order) {
    check_elements(A, tau);
    return agree(tau.row_extent, diagonal_length(A)) && agree(order.row_extent, A.col_extent)
               ? nullptr
               : "shoal::PivotedQR: tau needs min(rows, columns) entries, and order one for each "
                 "column";
  }

  template <class Executor, class Matrix, class Taus, class Order>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& A, const Taus& tau,
                                        const Order& order) const {
    exec.for_all(A.cols(), [&](int j) { order(j) = typename Order::Element(j); });
    factor_pivoted_qr(exec, A, tau, [&](int k, const auto& p) {
      exec.exchange(k, p, order, order.cols());
      return p;
    });
    return 0;
  }
};

template <bool Transpose, bool Conjugate>
struct ApplyQJob {
  static constexpr Form form = Form::dense;
  static constexpr const char* routine = "ApplyQ";
  static constexpr const char* names = "A tau C";

  template <class Matrix, class Taus, class Target>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Taus& tau,
                                                    const Target& C) {
    check_elements(A, tau, C);
    return agree(C.row_extent, A.row_extent) ? nullptr
                                             : "shoal::ApplyQ: C must match the rows of A";
  }

  template <class Matrix, class Taus, class Target>
  static Size useful_lanes(const Matrix&, const Taus&, const Target& C) {
    return C.col_extent;
  }

  template <class Executor, class Matrix, class Taus, class Target>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& A, const Taus& tau,
                                        const Target& C) const {
    multiply_by_q<Transpose, Conjugate>(exec, A, tau, C);
    return 0;
  }
};

struct ApplyQ {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Matrix, class Taus, class Target, class... Options>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, const Taus& tau, Target& C,
                                          Options...) {
    using Chosen = Choices<Options...>;
    Chosen::template check<Chosen::sides>();
    constexpr bool on_right = Chosen::template has<Right>;
    auto a = bind(MatrixRole<Use::read, Part::strictly_lower>{}, Adapter<Matrix>::stored(A));
    using Job =
        ApplyQJob<Adapter<Matrix>::transposes != on_right, is_conjugated<Matrix, decltype(a)>>;
    return make_task(Job{}, a, bind_given_tau(bind, tau, a),
                     as_if_on_left<on_right>(bind(SolutionRole{}, C)));
  }
};

struct FormQ {
  static constexpr Form form = Form::dense;
  static constexpr Returns returns = Returns::nothing;
  static constexpr const char* routine = "FormQ";
  static constexpr const char* names = "A tau Q";

  template <class Binder, class Matrix, class Taus, class Result>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, const Taus& tau,
                                          Result& Q) {
    auto a = bind(MatrixRole<Use::read, Part::strictly_lower>{}, A);
    return make_task(FormQ{}, a, bind_given_tau(bind, tau, a), bind(MatrixRole<Use::write>{}, Q));
  }

  template <class Matrix, class Taus, class Result>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Taus& tau,
                                                    const Result& Q) {
    check_elements(A, tau, Q);
    return agree(Q.row_extent, A.row_extent) && Q.col_extent <= Q.row_extent
               ? nullptr
               : "shoal::FormQ: Q must have the rows of A, and at most as many columns";
  }

  template <class Executor, class Matrix, class Taus, class Result>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& A, const Taus& tau,
                                        const Result& Q) const {
    form_product(exec, A, tau, tau.rows(), Q);
    return 0;
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

// C = (I - tau v v^H) C, where v is 1 in row `head`, is stored in the rows of `tail`, and is zero
// elsewhere. Each column belongs to one worker, so no sum crosses workers.
#pragma once

#include <shoal/execution/in_memory.hpp>

namespace shoal::detail {

template <class Vector, class Rows>
struct Reflector {
  using T = typename Vector::Element;

  T tau;
  Vector v;
  int head;
  Rows tail;

  // On the runs that start at the given columns. Two of them may be the same.
  template <class Run, int Width, class Matrix>
  SHOAL_INLINE constexpr void apply(const Matrix& C, const int (&starts)[Width],
                                    Range<> cols) const {
    struct Line {
      T v;
      typename Run::Values c[Width];
    };
    const auto read = [&](int i, const T& v_entry) {
      Line line{v_entry, {}};
      repeat<Width>([&](int w) { line.c[w] = Run::load(C, i, starts[w], cols); });
      return line;
    };
    const auto read_tail = [&](int i) { return read(i, v(i)); };

    const Line top = read(head, as_element<T>(1));
    Line sum = top;
    in_batches(tail, read_tail, [&](int, const Line& line) {
      const T x = negated(conjugate(line.v));
      repeat<Width>(
          [&](int w) { sum.c[w] = Run::subtract(sum.c[w], x, Run::as_factor(line.c[w])); });
    });

    typename Run::Factor weight[Width];
    repeat<Width>([&](int w) {
      weight[w] = Run::as_factor(
          Run::subtract(typename Run::Values{}, negated(tau), Run::as_factor(sum.c[w])));
    });
    const auto update = [&](int i, const Line& line) {
      repeat<Width>([&](int w) {
        Run::store(C, i, starts[w], cols, Run::subtract(line.c[w], line.v, weight[w]));
      });
    };
    update(head, top);
    in_batches(tail, read_tail, update);
  }
};

// Several runs at a time share the loads of v, and overlap their sums.
template <class Run, int Width, class Workers, class Whole, class Matrix>
SHOAL_INLINE constexpr void reflect_in_strips(Workers workers, Whole reflector, Matrix C,
                                              Range<> cols) {
  const int spacing = workers.count * Run::length;
  int left = cols.begin;
  if (workers.rank >= cols.size()) return;
  for (; left + (Width - 1) * spacing < cols.end; left += Width * spacing) {
    int starts[Width]{};
    const int own = left + workers.rank * Run::length;
    repeat<Width>(
        [&](int w) { starts[w] = own + w * spacing < cols.end ? own + w * spacing : own; });
    reflector.template apply<Run>(C, starts, cols);
  }
  for (int own = left + workers.rank * Run::length; own < cols.end; own += spacing) {
    const int starts[] = {own};
    reflector.template apply<Run>(C, starts, cols);
  }
}

template <class Workers, class Whole, class Matrix, class Cols>
SHOAL_INLINE constexpr void reflect(const InMemory<Workers>& exec, const Whole& reflector,
                                    const Matrix& C, Cols cols) {
  using T = typename Matrix::Element;
  const Range<> all{cols.begin, cols.end};
  const auto plainly = [&] {
    exec.for_all(cols, [&](int j) {
      const int starts[] = {j};
      reflector.template apply<ElementRun<T>>(C, starts, all);
    });
  };
  if constexpr (Cols::capacity != unbounded) {
    plainly();
  } else {
    // A call costs more than a few short columns.
    if (has_simd_runs<T> && reflector.tail.size() < 8 && cols.size() < 8) return plainly();
    if constexpr (has_simd_runs<T> && requires { C.col_stride; }) {
      if (!in_constant_expression() && C.col_stride == 1 && cols.size() >= SimdRun<T>::length) {
        out_of_line([=] { reflect_in_strips<SimdRun<T>, 2>(exec.workers, reflector, C, all); });
        return exec.sync();
      }
    }
    constexpr int width = compiling_for_gpu || Complex<T> ? 2 : 4;
    out_of_line([=] { reflect_in_strips<ElementRun<T>, width>(exec.workers, reflector, C, all); });
    exec.sync();
  }
}

}  // namespace shoal::detail

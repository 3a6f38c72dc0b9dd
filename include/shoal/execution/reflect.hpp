// C = (I - tau v v^H) C, where v is 1 in row `head`, is stored in the rows of `tail`, and is zero
// elsewhere. Each column belongs to one worker, so no sum crosses workers.
#pragma once

#include <shoal/detail/stack.hpp>
#include <shoal/detail/sums.hpp>
#include <shoal/execution/in_memory.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Vector, class Rows>
struct Reflector {
  using T = typename Vector::Element;

  T tau;
  Vector v;
  int head;
  Rows tail;

  // On the runs that start at the given columns. Two of them may be the same.
  template <class Run, bool IsLong = false, int Width, class Matrix>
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
    const auto add = [&](int, const Line& line) {
      const T x = negated(conjugate(line.v));
      repeat<Width>(
          [&](int w) { sum.c[w] = Run::subtract(sum.c[w], x, Run::as_factor(line.c[w])); });
    };
    if constexpr (IsLong) {
      Line total{};
      for_each_piece(tail, piece_length, [&](Range<> piece) {
        in_batches(piece, read_tail, add);
        repeat<Width>([&](int w) { carry(total.c[w], sum.c[w]); });
      });
      sum = total;
    } else {
      in_batches(tail, read_tail, add);
    }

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
template <class Run, int Width, bool IsLong, class Workers, class Whole, class Matrix>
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
    reflector.template apply<Run, IsLong>(C, starts, cols);
  }
  for (int own = left + workers.rank * Run::length; own < cols.end; own += spacing) {
    const int starts[] = {own};
    reflector.template apply<Run, IsLong>(C, starts, cols);
  }
}

// A GPU thread has no registers to spare for a long sum's second part.
template <class Run, int Width, class Workers, class Whole, class Matrix>
SHOAL_INLINE constexpr void reflect_in_runs(const Workers& workers, const Whole& reflector,
                                            const Matrix& C, Range<> cols) {
  constexpr int long_width = compiling_for_gpu ? 1 : Width;
  if (reflector.tail.size() > longest_chain) [[unlikely]]
    out_of_line([=] { reflect_in_strips<Run, long_width, true>(workers, reflector, C, cols); });
  else out_of_line([=] { reflect_in_strips<Run, Width, false>(workers, reflector, C, cols); });
  workers.sync();
}

#if !defined(SHOAL_GPU_PASS)

inline constexpr int longest_copied_reflector = 512;

// For a real C whose columns are contiguous. The lanes of a register share each sum.
template <class Workers, class Whole, class Matrix>
SHOAL_INLINE void reflect_down_columns(Workers workers, Whole reflector, Matrix C, Range<> cols) {
  using T = typename Matrix::Element;
  using Run = SimdRun<T>;
  constexpr int height = 4;
  const T tau = reflector.tau;
  const int head = reflector.head;
  const auto& tail = reflector.tail;
  const Range<> along{0, tail.size()};
  alignas(simd_bytes) T entries[longest_copied_reflector];
  for_each(along, [&](int i) { entries[i] = reflector.v(tail.begin + i); });
  const auto v = matrix_ref(entries, Fixed<1>{}, Size{along.end}, Fixed<0>{}, Fixed<1>{});
  const auto lines =
      matrix_ref(&C(tail.begin, 0), C.col_extent, Size{along.end}, C.col_stride, Fixed<1>{});

  workers.share(Range<>{0, (cols.size() + height - 1) / height}, [&](int tile) {
    const auto line = [&](int r) { return min(cols.begin + tile * height + r, cols.end - 1); };
    T weight[height];
    T top[height];
    minus_dots(lines, line, v, along, weight);
    repeat<height>([&](int r) {
      const T sum = C(head, line(r)) - weight[r];
      top[r] = minus_product(C(head, line(r)), tau, sum);
      weight[r] = tau * sum;
    });
    repeat<height>([&](int r) { C(head, line(r)) = top[r]; });
    // The last line may come twice, so all loads precede the stores.
    for_each_run<Run>(along, [&](int i, Range<> valid) {
      const auto y = Run::factor(v, 0, i, valid);
      typename Run::Values c[height];
      repeat<height>(
          [&](int r) { c[r] = Run::subtract(Run::load(lines, line(r), i, valid), weight[r], y); });
      repeat<height>([&](int r) { Run::store(lines, line(r), i, valid, c[r]); });
    });
  });
}

#endif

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
    if constexpr (may_be_long<decltype(reflector.tail)>) {
      if (reflector.tail.size() > longest_chain) [[unlikely]] {
        out_of_line(
            [=] { reflect_in_strips<ElementRun<T>, 1, true>(exec.workers, reflector, C, all); });
        return exec.sync();
      }
    }
    plainly();
  } else {
    // A call costs more than a few short columns.
    if (has_simd_runs<T> && reflector.tail.size() < 8 && cols.size() < 8) return plainly();
    if constexpr (has_simd_runs<T> && requires { C.col_stride; }) {
      if (!in_constant_expression() && C.col_stride == 1 && cols.size() >= SimdRun<T>::length)
        return reflect_in_runs<SimdRun<T>, 2>(exec.workers, reflector, C, all);
    }
#if !defined(SHOAL_GPU_PASS)
    if constexpr (std::floating_point<T> && requires { C.row_stride; }) {
      const int length = reflector.tail.size();
      if (!in_constant_expression() && C.row_stride == 1 && 12 <= length &&
          length <= longest_copied_reflector) {
        with_large_frame<longest_copied_reflector * sizeof(T)>(
            [=] { reflect_down_columns(exec.workers, reflector, C, all); });
        return exec.sync();
      }
    }
#endif
    constexpr int width = compiling_for_gpu || Complex<T> ? 2 : 4;
    reflect_in_runs<ElementRun<T>, width>(exec.workers, reflector, C, all);
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

// Copies a batch between a View and a packed batch.
#pragma once

#include <shoal/batch/level.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <bool Packs, class Plain, class Packed>
struct PackingKernel {
  static constexpr int width = Packed::width;

  Plain plain;
  Packed packed;

  SHOAL_FLATTEN KOKKOS_FUNCTION void operator()(Size group) const {
    auto home = general(plain.ref);
    home.data += group * width * plain.step;
    const auto view = packed.group(group);
    const auto lanes =
        matrix_ref(view.data(), home.row_extent, home.col_extent, Size(view.stride(0)),
                   Size(view.rank() == 2 ? view.stride(view.rank() - 1) : 1));
    if constexpr (width == 1) {
      for_each(home.rows(), [&](int i) {
        for_each(home.cols(), [&](int j) {
          if constexpr (Packs) lanes(i, j) = home(i, j);
          else home(i, j) = lanes(i, j);
        });
      });
    } else {
#if !defined(SHOAL_GPU_PASS)
      using Stored = std::remove_pointer_t<decltype(home.data)>;
      constexpr Transfer way = Packs ? Transfer::pack : Transfer::unpack;
      Interleaver<way, Stored, ScalarOf<typename Packed::value_type>>(plain.step,
                                                                      packed.lanes(group))
          .move(Part::all, home, lanes);
#endif
    }
  }
};

template <bool Packs, class Exec, class View, class Packed>
void convert(const char* label, const Exec& exec, const View& view, const Packed& packed) {
  using Plain = typename Packed::plain_type;
  static_assert(View::rank() == Packed::view_type::rank() &&
                    std::same_as<typename View::non_const_value_type, Plain>,
                "shoal: the View must have the rank and the element type of the packed batch");
  constexpr Kind kind = std::integral<Plain> ? Kind::pivots : Kind::right_hand_sides;
  const BindInBatch<Exec> bind{};
  const auto plain = bind(Role<kind, (Packs ? Use::read : Use::write)>{}, view);
  const auto lanes = bind(Role<kind, Use::write>{}, packed);
  if (extents_of(plain) != extents_of(lanes)) {
    throw std::invalid_argument(std::string(label) + ": the View is " + extents_of(plain) +
                                ", and the packed batch is " + extents_of(lanes));
  }
  using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Size>>;
  Kokkos::parallel_for(label, Policy(exec, 0, packed.groups()),
                       PackingKernel<Packs, decltype(plain), Packed>{plain, packed});
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

// Compiled for each element type, in several parts: part p takes every SHOAL_PARTS-th variant.
#include "calls.hpp"
#include "transfer.hpp"

namespace harness {
namespace {

using cfloat = Kokkos::complex<float>;
using cdouble = Kokkos::complex<double>;
using T = SHOAL_ELEMENT;

template <class Data>
using Strided = Kokkos::View<Data, Kokkos::LayoutStride, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

// An image on the device. With one matrix, every batch index names that one.
template <class U>
struct Array {
  U* data;
  int count, rows, cols;
  std::ptrdiff_t step, row_stride, col_stride;

  KOKKOS_FUNCTION Array at(int b) const {
    return {data + (count > 1 ? b * step : 0), 1, rows, cols, step, row_stride, col_stride};
  }
  KOKKOS_FUNCTION U& entry(int e) const {
    return data[e / cols * row_stride + e % cols * col_stride];
  }

  template <class Data>
  KOKKOS_FUNCTION Strided<Data> one() const {
    if constexpr (Strided<Data>::rank() == 1) {
      return Strided<Data>(data, cols == 1 ? Kokkos::LayoutStride(rows, row_stride)
                                           : Kokkos::LayoutStride(cols, col_stride));
    } else {
      return Strided<Data>(data, Kokkos::LayoutStride(rows, row_stride, cols, col_stride));
    }
  }

  template <class Data>
  Strided<Data> all() const {
    if constexpr (Strided<Data>::rank() == 1) {
      return Strided<Data>(data, Kokkos::LayoutStride(count, step));
    } else if constexpr (Strided<Data>::rank() == 2) {
      return Strided<Data>(data, cols == 1 ? Kokkos::LayoutStride(count, step, rows, row_stride)
                                           : Kokkos::LayoutStride(count, step, cols, col_stride));
    } else {
      return Strided<Data>(data,
                           Kokkos::LayoutStride(count, step, rows, row_stride, cols, col_stride));
    }
  }
};

template <class U>
class Transferred {
 public:
  Transferred(Image& image, Transfer& transfer)
      : image_(image), transfer_(transfer), offset_(transfer.add(sizeof(U) * image.memory.size())) {
    std::ranges::transform(image.memory, host(), reference::from_value<U>);
  }

  void read_back() {
    std::transform(host(), host() + image_.memory.size(), image_.memory.begin(),
                   reference::to_value<U>);
  }

  Array<U> array() const {
    const auto [count, rows, cols] = image_.extents;
    const auto [step, row_stride, col_stride] = image_.strides;
    U* data = reinterpret_cast<U*>(transfer_.device() + offset_) + image_.start;
    return {data, count, rows, cols, step, row_stride, col_stride};
  }

 private:
  U* host() const { return reinterpret_cast<U*>(transfer_.host() + offset_); }

  Image& image_;
  Transfer& transfer_;
  std::size_t offset_;
};

struct Operands {
  Array<T> A;
  Array<int> piv;
  Array<T> B;

  KOKKOS_FUNCTION Operands at(int b) const { return {A.at(b), piv.at(b), B.at(b)}; }
  KOKKOS_FUNCTION int bytes() const {
    return int{sizeof(T)} * (A.rows * A.cols + B.rows * B.cols + piv.rows + 8);
  }
};

template <class U, class Scratch>
KOKKOS_FUNCTION Array<U> scratch_like(const Array<U>& home, const Scratch& scratch) {
  void* memory = scratch.get_shmem_aligned(sizeof(U) * home.rows * home.cols, alignof(U));
  return {static_cast<U*>(memory), 1, home.rows, home.cols, 0, home.cols, 1};
}

template <class U>
KOKKOS_FUNCTION void copy(const Member& member, bool per_thread, const Array<U>& from,
                          const Array<U>& to) {
  // Backward, so that threads do not happen to own the same entries as in the routine.
  const int size = from.rows * from.cols;
  const auto move = [&](int e) { to.entry(size - 1 - e) = from.entry(size - 1 - e); };
  if (per_thread) Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, size), move);
  else Kokkos::parallel_for(Kokkos::TeamVectorRange(member, size), move);
}

template <int Index>
struct Kernel {
  static constexpr Routine routine = variants[Index].routine;
  static constexpr int m = std::max(variants[Index].rows, 1);
  static constexpr int n = std::max(variants[Index].cols, 1);
  using Matrix = std::conditional_t<variants[Index].rows == 0, T**, T[m][n]>;
  using Matrices = std::conditional_t<variants[Index].rows == 0, T***, T* [m][n]>;
  using Solution = std::conditional_t<variants[Index].vector, T*, T**>;

  Launch launch;
  Operands all;
  Array<int> info;
  int* disagreements;
  double tiny;
  bool tiny_per_matrix;
  int scratch_level = 0;

  template <Level L, class... Team>
  KOKKOS_INLINE_FUNCTION void call(int b, const Operands& one, const Team&... member) const {
    const int status = Calls<Index>::template in_kernel<L>(
        one.A.one<Matrix>(), one.piv.one<int*>(), one.B.one<Solution>(),
        tiny_per_matrix ? (b + 1) * tiny : tiny, member...);
    const int earlier = Kokkos::atomic_exchange(info.at(b).data, status);
    if (earlier != -1 && earlier != status) Kokkos::atomic_inc(disagreements);
  }

  KOKKOS_FUNCTION void operator()(int b) const { call<Level::serial>(b, all.at(b)); }

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const int rank = member.league_rank();
    if (launch.level == Level::team_of_lanes) {
      Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, launch.lanes),
                           [&](int lane) { collective(member, rank * launch.lanes + lane); });
    } else {
      const int b =
          launch.level == Level::vector ? rank * member.team_size() + member.team_rank() : rank;
      if (b < info.count) collective(member, b);
    }
  }

  // Out of line, so that it is compiled once.
  __attribute__((noinline)) KOKKOS_FUNCTION void collective(const Member& member, int b) const {
    const bool per_thread = launch.level == Level::vector;
    const Operands home = all.at(b);
    Operands one = home;
    if (launch.in_scratch) {
      const auto& scratch =
          per_thread ? member.thread_scratch(scratch_level) : member.team_scratch(scratch_level);
      one = {scratch_like(home.A, scratch), scratch_like(home.piv, scratch),
             scratch_like(home.B, scratch)};
      copy(member, per_thread, home.A, one.A);
      copy(member, per_thread, home.piv, one.piv);
      copy(member, per_thread, home.B, one.B);
    }

    if (launch.level == Level::vector) call<Level::vector>(b, one, member);
    else if (launch.level == Level::team_vector) call<Level::team_vector>(b, one, member);
    else call<Level::team>(b, one, member);

    if (launch.in_scratch) {
      if (home.A.data != all.A.data || b == 0) {
        copy(member, per_thread, one.piv, home.piv);
        copy(member, per_thread, one.A, home.A);
      }
      copy(member, per_thread, one.B, home.B);
      // A host team goes on to its next matrix in the same scratch.
      if (!per_thread) member.team_barrier();
    }
  }

  void run_teams() {
    const int threads = launch.level == Level::vector ? launch.team_size : 1;
    const int per_team = launch.level == Level::team_of_lanes ? launch.lanes : threads;
    Kokkos::TeamPolicy<Exec> policy((info.count + per_team - 1) / per_team, launch.team_size,
                                    launch.lanes);
    // Kokkos sizes thread scratch for whole warps.
    const int spare_threads = launch.level == Level::vector ? 32 / launch.lanes - 1 : 0;
    scratch_level = (threads + spare_threads) * all.bytes() > 24000 ? 1 : 0;
    const int bytes = launch.in_scratch ? (all.bytes() + 15) / 16 * 16 : 0;
    if (launch.level == Level::vector)
      policy.set_scratch_size(scratch_level, Kokkos::PerThread(bytes));
    else policy.set_scratch_size(scratch_level, Kokkos::PerTeam(bytes));
    Kokkos::parallel_for(policy, *this);
  }

  void run_batch(bool shared_factors) const {
    const auto call_with = [&](const auto& A, const auto& piv, const auto& shift) {
      Calls<Index>::on_batch(A, piv, all.B.all<Solution*>(), info.all<int*>(), shift);
    };
    if constexpr (takes_factors(routine)) {
      if (shared_factors) return call_with(all.A.one<Matrix>(), all.piv.one<int*>(), tiny);
    }
    if constexpr (routine == Routine::add_radial) {
      if (tiny_per_matrix) {
        const Kokkos::View<double*> each("tiny", info.count);
        const auto host = Kokkos::create_mirror_view(each);
        for (int b = 0; b < info.count; ++b) host(b) = (b + 1) * tiny;
        Kokkos::deep_copy(each, host);
        return call_with(all.A.all<Matrices>(), all.piv.all<int**>(), each);
      }
    }
    call_with(all.A.all<Matrices>(), all.piv.all<int**>(), tiny);
  }
};

template <int Index>
void run_variant(const Launch& launch, Images& images) {
  Transfer transfer;
  Transferred<T> A(images.A, transfer);
  Transferred<int> piv(images.piv, transfer);
  Transferred<T> B(images.B, transfer);
  Transferred<int> info(images.info, transfer);
  Transferred<int> disagreements(images.disagreements, transfer);
  transfer.upload();
  Kernel<Index> kernel{launch,       {A.array(), piv.array(), B.array()},
                       info.array(), disagreements.array().data,
                       images.tiny,  images.tiny_per_matrix};

  if (launch.level == Level::batch) kernel.run_batch(images.shared_factors);
  else if (launch.level == Level::serial) Kokkos::parallel_for(kernel.info.count, kernel);
  else kernel.run_teams();

  transfer.download();
  A.read_back();
  piv.read_back();
  B.read_back();
  info.read_back();
  disagreements.read_back();
}

template <int Index = SHOAL_PART>
bool enter_variants() {
  if constexpr (Index < static_cast<int>(std::size(variants))) {
    runner(variants[Index], reference::precision_of<T>) = run_variant<Index>;
    enter_variants<Index + SHOAL_PARTS>();
  }
  return true;
}

const bool entered = enter_variants();

}  // namespace
}  // namespace harness

#include "memory.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <cstring>
#include <random>

namespace harness {
namespace {

using Bytes = Kokkos::View<char*>;
using HostBytes = Kokkos::View<char*, Kokkos::HostSpace>;

// Exact in every element type.
constexpr reference::Real filler = -1000000;

char* device_memory(std::size_t bytes) {
  static Bytes memory;
  if (memory.data() == nullptr) Kokkos::push_finalize_hook([] { memory = Bytes{}; });
  // On the host allocation is cheap, and an exact one lets a sanitizer see more.
  if (memory.size() < bytes || std::is_same_v<Bytes::memory_space, Kokkos::HostSpace>) {
    memory = Bytes("operands", bytes);
  }
  return memory.data();
}

template <class Function>
auto with_type(Type type, const Function& function) {
  if (type == Type::index) return function(int{});
  if (type == Type::single) return function(float{});
  if (type == Type::twice) return function(double{});
  if (type == Type::complex_single) return function(std::complex<float>{});
  return function(std::complex<double>{});
}

std::ptrdiff_t cell_of(const Array& array, int b, int i, int j) {
  return b * array.step + i * array.row_stride + j * array.col_stride;
}

using Strides = std::array<std::ptrdiff_t, 3>;

Strides strides_for(Placement placement, std::ptrdiff_t count, std::ptrdiff_t m, std::ptrdiff_t n) {
  const std::array<Strides, placements> named = {{{m * n, n, 1},
                                                  {1, count, count * m},
                                                  {m * n, 1, m},
                                                  {2 * n * (m + 1), 2 * n, 1},
                                                  {2 * m + 1, 2, (2 * m + 1) * count + 3}}};
  if (int(placement) < placements) return named[int(placement)];

  std::mt19937 engine(static_cast<unsigned>(placement));
  const auto padding = [&] { return std::max(std::uniform_int_distribution(-4, 3)(engine), 0); };
  std::array axes = {0, 1, 2};
  std::ranges::shuffle(axes, engine);
  Strides strides{};
  std::ptrdiff_t span = 1;
  for (const int axis : axes) {
    strides[axis] = span + padding();
    span = strides[axis] * std::array{count, m, n}[axis];
  }
  return strides;
}

}  // namespace

void Memory::write(const Image& image, std::ptrdiff_t cell, reference::Value value) {
  with_type(image.type, [&]<class U>(U element) {
    element = reference::from_value<U>(value);
    std::memcpy(&host_[image.offset + cell * sizeof(U)], &element, sizeof(U));
  });
}

reference::Value Memory::read(const Image& image, std::ptrdiff_t cell) const {
  return with_type(image.type, [&]<class U>(U element) {
    std::memcpy(&element, &host_[image.offset + cell * sizeof(U)], sizeof(U));
    return reference::to_value(element);
  });
}

int Memory::add(const std::vector<reference::Dense>& matrices, Parameter parameter,
                Placement placement) {
  const int count = static_cast<int>(matrices.size());
  const int rows = matrices.at(0).rows;
  const int cols = matrices.at(0).cols;
  const std::ptrdiff_t m = std::max(rows, 1);
  const std::ptrdiff_t n = std::max(cols, 1);
  const auto [step, row_stride, col_stride] = strides_for(placement, count, m, n);
  const std::ptrdiff_t margin = int(placement) < placements ? 17 : 16 + int(placement) % 4;
  const int bytes = with_type(parameter.type, [](auto element) { return int{sizeof(element)}; });
  const Array array{nullptr, bytes, count, rows, cols, step, row_stride, col_stride};
  const Image image{array, parameter.type, host_.size(), margin,
                    cell_of(array, count - 1, int(m) - 1, int(n) - 1) + 2 * margin};

  host_.resize(image.offset + (image.cells * bytes + 15) / 16 * 16);
  write(image, 0, filler);
  for (std::ptrdiff_t done = 1; done < image.cells; done *= 2) {
    std::memcpy(&host_[image.offset + done * bytes], &host_[image.offset],
                std::min(done, image.cells - done) * bytes);
  }
  for (int b = 0; b < count; ++b) {
    for (int i = 0; i < rows; ++i) {
      for (int j = 0; j < cols; ++j)
        write(image, image.margin + cell_of(array, b, i, j), matrices[b](i, j));
    }
  }
  images_.push_back(image);
  return static_cast<int>(images_.size()) - 1;
}

Array Memory::on_device(int number) const {
  Array array = images_[number].array;
  array.data = device_ + images_[number].offset + images_[number].margin * array.bytes;
  return array;
}

void Memory::upload() {
  device_ = device_memory(host_.size());
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace{}, Bytes(device_, host_.size()),
                    HostBytes(host_.data(), host_.size()));
}

void Memory::download() {
  Kokkos::deep_copy(HostBytes(host_.data(), host_.size()), Bytes(device_, host_.size()));
}

std::vector<reference::Dense> Memory::take(int number) {
  const Image& image = images_[number];
  const Array& array = image.array;
  std::vector<reference::Dense> matrices(array.count, {array.rows, array.cols});
  for (int b = 0; b < array.count; ++b) {
    for (int i = 0; i < array.rows; ++i) {
      for (int j = 0; j < array.cols; ++j) {
        matrices[b](i, j) = read(image, image.margin + cell_of(array, b, i, j));
        write(image, image.margin + cell_of(array, b, i, j), filler);
      }
    }
  }
  // All cells are the filler if the first is, and each equals the next.
  const char* cells = &host_[image.offset];
  const bool is_intact =
      read(image, 0) == filler &&
      std::memcmp(cells, cells + array.bytes, (image.cells - 1) * array.bytes) == 0;
  return is_intact ? matrices : std::vector<reference::Dense>{};
}

}  // namespace harness

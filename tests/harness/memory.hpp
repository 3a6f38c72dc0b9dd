// All of a call's arrays in one buffer, with guard cells around each. The buffer is used again,
// because allocations and copies are what a small GPU test spends its time on.
#pragma once

#include "image.hpp"

namespace harness {

// right and left are Kokkos's layouts, and column is contiguous and column-major. window has
// padding after each row and matrix, and scattered has no unit stride. Any later value is a seed
// for an order of the axes, their padding and the alignment.
enum class Placement { right, left, column, window, scattered };
inline constexpr int placements = 5;

class Memory {
 public:
  // Returns the array's number.
  int add(const std::vector<reference::Dense>& matrices, Parameter parameter, Placement placement);

  void upload();
  Array on_device(int number) const;
  void download();

  // Empty if a guard cell has changed.
  std::vector<reference::Dense> take(int number);

 private:
  struct Image {
    Array array;
    Type type;
    std::size_t offset;
    std::ptrdiff_t margin;
    std::ptrdiff_t cells;
  };

  void write(const Image& image, std::ptrdiff_t cell, reference::Value value);
  reference::Value read(const Image& image, std::ptrdiff_t cell) const;

  std::vector<Image> images_;
  std::vector<char> host_;
  char* device_ = nullptr;
};

}  // namespace harness

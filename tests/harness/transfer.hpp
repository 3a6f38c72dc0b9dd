// All of a call's operands in one buffer that is used again, because allocations and copies are
// what a small GPU test spends its time on.
#pragma once

#include <cstddef>
#include <vector>

namespace harness {

class Transfer {
 public:
  // Returns the offset of that many more bytes.
  std::size_t add(std::size_t bytes);

  char* host() { return host_.data(); }
  char* device() const { return device_; }

  void upload();
  void download();

 private:
  std::vector<char> host_;
  char* device_ = nullptr;
};

}  // namespace harness

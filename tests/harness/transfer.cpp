#include "transfer.hpp"

#include <Kokkos_Core.hpp>

namespace harness {
namespace {

using Bytes = Kokkos::View<char*>;
using HostBytes = Kokkos::View<char*, Kokkos::HostSpace>;

char* device_memory(std::size_t bytes) {
  static Bytes memory;
  if (memory.data() == nullptr) Kokkos::push_finalize_hook([] { memory = Bytes{}; });
  // On the host allocation is cheap, and an exact one lets a sanitizer see more.
  if (memory.size() < bytes || std::is_same_v<Bytes::memory_space, Kokkos::HostSpace>) {
    memory = Bytes("operands", bytes);
  }
  return memory.data();
}

}  // namespace

std::size_t Transfer::add(std::size_t bytes) {
  constexpr std::size_t alignment = 16;
  const std::size_t offset = host_.size();
  host_.resize(offset + (bytes + alignment - 1) / alignment * alignment);
  return offset;
}

void Transfer::upload() {
  device_ = device_memory(host_.size());
  Kokkos::deep_copy(Kokkos::DefaultExecutionSpace{}, Bytes(device_, host_.size()),
                    HostBytes(host(), host_.size()));
}

void Transfer::download() {
  Kokkos::deep_copy(HostBytes(host(), host_.size()), Bytes(device_, host_.size()));
}

}  // namespace harness

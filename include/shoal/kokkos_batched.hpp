// Kokkos Kernels' batched dense interface, in namespace shoal::kokkos_batched.
#pragma once

#include <shoal/kokkos_batched/spelling/banded.hpp>
#include <shoal/kokkos_batched/spelling/entrywise.hpp>
#include <shoal/kokkos_batched/spelling/host_gemm.hpp>
#include <shoal/kokkos_batched/spelling/lu.hpp>
#include <shoal/kokkos_batched/spelling/pivots.hpp>
#include <shoal/kokkos_batched/spelling/pointers.hpp>
#include <shoal/kokkos_batched/spelling/products.hpp>
#include <shoal/kokkos_batched/spelling/qr.hpp>
#include <shoal/kokkos_batched/spelling/reductions.hpp>
#include <shoal/kokkos_batched/spelling/rotations.hpp>
#include <shoal/kokkos_batched/spelling/spectra.hpp>
#include <shoal/kokkos_batched/spelling/triangular.hpp>
#include <shoal/kokkos_batched/spelling/updates.hpp>
#include <shoal/kokkos_batched/spelling/utilities.hpp>
#include <shoal/kokkos_batched/spelling/utv.hpp>
#include <shoal/kokkos_batched/spelling/vector_functions.hpp>

// Sparse matrices in COO and CSR form, and the way from them to a batch of blocks.
#pragma once

#include <shoal/sparse/coo.hpp>
#include <shoal/sparse/csr.hpp>
#include <shoal/sparse/diagonal_blocks.hpp>

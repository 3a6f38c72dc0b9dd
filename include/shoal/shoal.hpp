// All of Shoal.
#pragma once

#include <shoal/add_radial.hpp>
#include <shoal/band.hpp>
#include <shoal/cholesky.hpp>
#include <shoal/condition.hpp>
#include <shoal/determinant.hpp>
#include <shoal/eigen.hpp>
#include <shoal/fixed_matrix.hpp>
#include <shoal/helpers.hpp>
#include <shoal/inverse.hpp>
#include <shoal/ldlt.hpp>
#include <shoal/least_squares.hpp>
#include <shoal/lu.hpp>
#include <shoal/options.hpp>
#include <shoal/packed.hpp>
#include <shoal/policy.hpp>
#include <shoal/products.hpp>
#include <shoal/qr.hpp>
#include <shoal/raw.hpp>
#include <shoal/results.hpp>
#include <shoal/svd.hpp>
#include <shoal/traits.hpp>
#include <shoal/triangular.hpp>
#include <shoal/tridiagonal.hpp>

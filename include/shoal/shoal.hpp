// All of Shoal.
#pragma once

#include <shoal/add_radial.hpp>
#include <shoal/cholesky.hpp>
#include <shoal/fixed_matrix.hpp>
#include <shoal/lu.hpp>
#include <shoal/options.hpp>
#include <shoal/packed.hpp>
#include <shoal/policy.hpp>
#include <shoal/triangular.hpp>

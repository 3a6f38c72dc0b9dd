// Shoal's version. The build reads it from here.
#pragma once

// NOLINTBEGIN(modernize-macro-to-enum): users test these in #if
#define SHOAL_VERSION_MAJOR 0
#define SHOAL_VERSION_MINOR 1
#define SHOAL_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

#define SHOAL_VERSION \
  (SHOAL_VERSION_MAJOR * 10000 + SHOAL_VERSION_MINOR * 100 + SHOAL_VERSION_PATCH)

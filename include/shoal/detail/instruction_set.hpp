// Shoal's code is in a namespace named for the instructions that the compiler may use. Otherwise
// the linker would keep one copy of each kernel for files that were built with different flags.
// Every header spells the namespace out: Clang leaves it out of the symbols of a plain
// `namespace shoal::detail`. The types that users pass between their files stay outside.
#pragma once

// 1 if the macro is defined as 1, and 0 if it is not defined.
#define SHOAL_BIT(macro) SHOAL_BIT_OF(macro)
#define SHOAL_BIT_OF(value) SHOAL_SECOND_OF(SHOAL_COMMA_IF_##value 1, 0, )
#define SHOAL_COMMA_IF_1 ,
#define SHOAL_SECOND_OF(...) SHOAL_SECOND(__VA_ARGS__)
#define SHOAL_SECOND(first, second, ...) second

#define SHOAL_JOIN(...) SHOAL_JOINED(__VA_ARGS__)
#define SHOAL_JOINED(a, b, c, d, e) a##b##c##d##e
#define SHOAL_BITS(a, b, c, d, e) \
  SHOAL_JOIN(SHOAL_BIT(a), SHOAL_BIT(b), SHOAL_BIT(c), SHOAL_BIT(d), SHOAL_BIT(e))

// The extensions that compilers use unasked.
#if defined(__aarch64__) || defined(__powerpc64__)
#define SHOAL_INSTRUCTION_SET                                                            \
  SHOAL_JOIN(isa_,                                                                       \
             SHOAL_BITS(__ARM_FEATURE_ATOMICS, __ARM_FEATURE_COMPLEX, __ARM_FEATURE_SVE, \
                        __ARM_FEATURE_SVE2, _ARCH_PWR9),                                 \
             SHOAL_BIT(_ARCH_PWR10), , )
#else
#define SHOAL_INSTRUCTION_SET                                                                   \
  SHOAL_JOIN(isa_, SHOAL_BITS(__SSE3__, __SSSE3__, __SSE4_1__, __SSE4_2__, __AVX__),            \
             SHOAL_BITS(__AVX2__, __FMA__, __FMA4__, __BMI__, __BMI2__),                        \
             SHOAL_BITS(__AVX512F__, __AVX512VL__, __AVX512DQ__, __AVX512BW__, __AVX512VBMI__), \
             SHOAL_BITS(__AVX512VBMI2__, __AVX512FP16__, __GFNI__, __AVX10_2__, __APX_F__))
#endif

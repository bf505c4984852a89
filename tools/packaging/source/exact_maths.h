// Every source file starts with this, so that a world comes out the same on every machine, whoever's build it is in.
#pragma once

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Brisance needs exact arithmetic: compile its files without -ffast-math, -Ofast or /fp:fast"
#endif

// No fused multiply-add. GCC 12's vectorizer makes them even when told not to.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#include "services/planner/search/kernels.h"

const Kernels *kernels_best(void)
{
#ifdef __x86_64__
    extern const Kernels KERNELS_AVX2;
    if (__builtin_cpu_supports("avx2")) {
        return &KERNELS_AVX2;
    }
#endif
    return &KERNELS_PORTABLE;
}

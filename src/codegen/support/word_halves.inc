static inline int ones_in_64(unsigned long long bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

// The place of a bit that is set, after skipping some.
static inline int place_in_64(unsigned long long bits, int skipped) {
#if defined __x86_64__ && (defined __BMI2__ || (defined __GLIBC__ && defined __GNUC__))
#ifndef __BMI2__
    if (__builtin_cpu_supports("bmi2"))
#endif
    {
        __asm__ volatile("pdep %0, %1, %0" : "+r"(bits) : "r"(1ULL << skipped));
        return __builtin_ctzll(bits);
    }
#endif
    for (; skipped > 0; skipped--) {
        bits &= bits - 1;
    }
    return __builtin_ctzll(bits);
}

static inline int ones_in_64(unsigned long long bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56;
}

// The place of a bit that is set, after skipping some.
static inline int place_in_64(unsigned long long bits, int skipped) {
#if defined __BMI2__ && defined __x86_64__
    bits = __builtin_ia32_pdep_di(1ULL << skipped, bits);
#else
    for (; skipped > 0; skipped--) {
        bits &= bits - 1;
    }
#endif
    return __builtin_ctzll(bits);
}

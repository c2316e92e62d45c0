// The builtin functions, each with its arguments in the typed tree.
#pragma once

typedef enum {
    // Integers to an integer or boolean.
    BUILTIN_ABS,           // n
    BUILTIN_GCD,           // a, b (longer calls are nested)
    BUILTIN_LCM,           // a, b (likewise)
    BUILTIN_ISQRT,         // n >= 0
    BUILTIN_POPCOUNT,      // n, of its magnitude
    BUILTIN_BIT_LENGTH,    // n, of its magnitude
    BUILTIN_CTZ,           // n != 0
    BUILTIN_IS_PRIME,      // n
    BUILTIN_MODULAR_POWER, // base, exponent >= 0, modulus != 0
    // Integers to a list.
    BUILTIN_DIGITS,     // n >= 0, base >= 2
    BUILTIN_DIVISORS,   // n >= 0; none for 0
    BUILTIN_FACTORS,    // n >= 0; none for 0 and 1
    BUILTIN_ZECKENDORF, // n >= 0
    // The families, which are walked and tested without being built.
    BUILTIN_STEPPED_RANGE, // start, stop (excluded), step != 0
    BUILTIN_POWERS,        // base >= 1, n
    BUILTIN_SQUARES,       // n
    BUILTIN_PRIMES,        // n
    BUILTIN_FIBONACCIS,    // n
    // A sequence to one value.
    BUILTIN_LEN,        // sequence
    BUILTIN_SUM,        // integers
    BUILTIN_XOR,        // integers
    BUILTIN_MEX,        // integers
    BUILTIN_ANY,        // integers or booleans; stops at the first that is not 0
    BUILTIN_ALL,        // likewise, at the first 0
    BUILTIN_COUNT_TRUE, // integers or booleans
    BUILTIN_MIN_OF,     // sequence, and perhaps a default
    BUILTIN_MAX_OF,     // likewise
    BUILTIN_COUNT,      // sequence, item; in a string, of parts that do not overlap
    BUILTIN_INDEX,      // sequence, item; in a string, of a part
    // Two or more values of one type to one of them.
    BUILTIN_MIN,
    BUILTIN_MAX,
    // Sequences to a sequence. What selects from or rearranges a string is a string.
    BUILTIN_SORTED,       // sequence
    BUILTIN_REVERSED,     // sequence
    BUILTIN_DISTINCT,     // sequence
    BUILTIN_PUT,          // sequence, index, item; in a string, a string of any length
    BUILTIN_DROP,         // sequence, index
    BUILTIN_ENUMERATE,    // sequence, start
    BUILTIN_ZIP,          // one or more sequences
    BUILTIN_SUBSETS,      // sequence; by size, then as `combinations` orders them
    BUILTIN_COMBINATIONS, // sequence, size >= 0; in Python's order
    BUILTIN_PERMUTATIONS, // sequence; in Python's order
    BUILTIN_NEIGHBOURS,   // edges, vertex; sorted, without repeats
    BUILTIN_REACH,        // edges, vertex
    // Strings.
    BUILTIN_PIECES, // string, separator that is not empty
    BUILTIN_JOIN,   // strings
    BUILTIN_INT,    // string, base of 2..36 (`int` of a number is that number)
    BUILTIN_STR,    // any value, as `print` shows it
    BUILTIN_ORD,    // string of one character
    BUILTIN_CHR,    // code point
} Builtin;

// The name that rules call it by.
const char *builtin_name(Builtin builtin);

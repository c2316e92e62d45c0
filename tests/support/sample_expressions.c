#include "support/sample_expressions.h"

#include "base/task.h"

const char sample_declarations[] =
    "param class in int default -7, y1[] in int default [3, 1, 2, 3], at[] in LOWER default "
    "\"abcab\"\n"
    "param 돌 default 12\n"
    "def twice(x) = x + x\n"
    "def index_of(n) = index_of(n - 1) + index_of(n - 2) if n > 1 else n\n"
    "def odd(n) = n > 0 and main(n - 1)\n"
    "def main(n) = n == 0 or odd(n - 1)\n"
    "def down(n, a) = down(n - 1, a + [str(n)]) if n else a\n"
    "def free = [(x, at[:x]) for x in y1]\n";

// NOLINTBEGIN(bugprone-suspicious-missing-comma): long rows are wrapped
const char *const sample_expressions[] = {
    "class // 2, class % 2, 7 // -2, 7 % -2, 돌 // 5, 돌 % 5, -class, ~class, - -class",
    "2 ** 3 ** 2, (-2) ** 63, 0 ** 0, 100000 * 100000, 1 << 40, (class < 0) << 35, 2e9 + 2e9",
    "1 + 2 * 3 << 1 & 12 | 1, class >> 1, class >> 70, class << 3, 돌 - (class - 1), 돌 * (2 + 돌)",
    "class < 0 < 돌, 2 and 3, 0 or [], not at, True + True, not class == 1, (not class) == 1",
    "1 if [] else 2 if at else 3, y1 if class > 0 else [], (1 if at else 2) + 1",
    "1..3, 3 in 1..5, class in [1, -7], 돌 + 1 in [13], 4 in y1, len(class..돌)",
    "y1 < [3, 1, 3], (1, \"b\") > (1, at), (1, 2) in [[1, 2]], [y1] == [y1], at[0] < at[1]",
    "\"bc\" in at, \"\" in \"\", \"ac\" in at, at[1] in \"xyz\", at[0] in [\"a\", \"bb\"]",
    "(1, at) == (1, at[:2] + at[2:]), (1, at[:1]) < (1, at), (1, at) > (1, at[:1])",
    "(class < 0) > 1, 2 == (at < \"b\"), class == class, (class < 0) >= 0",
    "at * 2 + \"c\", 2 * [0] + y1, (1, \"a\") + (2,), len(y1 * -1), len([])",
    "\"한글?\?!%d\\\\\"[1:], at[-1], [y1, [3]][0][-2], (1, at)[-1], (at[0] if class else \"z\")",
    "at[1:-1], at[::-2], at[-9:2], at[3:0:-1], at[2:1] + \"!\", y1[:], y1[9:], y1[-1:-9:-1]",
    "f\"Case #{돌}: {y1} {class} {at}\", str(0), str([[], [1], [2, 3]])",
    "[x for x in 1..3 for x in [x * 10] let y, z = x, 1 if y + z > 11], [1 for unused in y1]",
    "[a + b + c for (a, b), c in [([1, 2], 3)]], [b + a for a, b in [\"xy\"]], [x for x in []]",
    "[(i, c) for i, c in enumerate(at, 1) if c != \"a\"], [i * x for i, x in enumerate(y1)]",
    "enumerate(y1), zip(at, y1), [c * x for c, x in zip(at, y1)], [c for c in at let d = c]",
    "gcd(돌, -18, 4), lcm(4, 6), lcm(0, 3), isqrt(돌 * 2), isqrt(9e18), abs(class), pow(2, 10, "
    "class)",
    "popcount(class), bit_length(0), bit_length(8), ctz(-돌), pow(3, 1e18, 1e18 + 9)",
    "is_prime(1), is_prime(1e9 + 7), is_prime(3215031751), is_prime(9223372036854775783)",
    "digits(0), digits(120), digits(6, base=2), divisors(360), len(divisors(0)), divisors(1)",
    "factors(1681 * 돌), factors(1), zeckendorf(100), len(zeckendorf(0))",
    "powers(4, 64), powers(1, 9), len(powers(2, 9223372036854775807)), powers(2, class)",
    "squares(24), primes(20), fibonaccis(13), len(primes(1000)), len(squares(class))",
    "range(3), range(5, 0, -2), range(0, 9, 3), len(range(1, 1e3, 3)), range(2, 2, 5)",
    "1e18 in squares(1e18), 8 in powers(4, 99), 97 in primes(1e18), 4 in fibonaccis(9)",
    "7 in range(1, 1e18, 3), 8 in range(1, 1e18, 3), 3 in range(5, 0, -2)",
    "any(x > 5 for x in 1..1e18), any(x < 1e18 - 2 for x in reversed(1..1e18))",
    "sum(y1), sum([], 2), xor(y1), mex([0, 1, 3, -1]), mex([]), mex(y1), sum(x > 1 for x in y1)",
    "all([]), any([\"\", at]), all([[1], []]), count(x % 2 for x in 1..5), all(y1)",
    "min(3, class, 2), max(at), max([], default=7), min([[2], y1]), max(y1, [4]), min(y1, "
    "default=1 // 0)",
    "count(\"aaa\", \"aa\"), count(y1, 3), index(at, \"c\"), index(y1, 5), index([y1], y1), "
    "count(at, \"\")",
    "sorted(at), sorted(y1, reverse=True), reversed(at), sorted(x * 7 % 41 for x in 1..40)",
    "distinct(at), distinct([[1], [2], [1]]), sorted([\"b\", \"ab\"]), sorted(free)",
    "put(y1, -1, 5), put(at, 1, \"xy\"), put(at, 0, \"z\"), drop(at, 0), put([[1]], 0, [])",
    "join(s + \"/\" for s in subsets(\"abc\")), combinations(1..4, 2), len(combinations([1], 2))",
    "permutations(\"abc\"), len(permutations([])), len(combinations(y1, 0))",
    "neighbours([[3, 1], [1, 2], [2, 1]], 1), reach([(5, 2), (7, 8), (1, 2)], 5), reach([], 4)",
    "reach([(\"a\", \"b\"), (\"c\", \"b\")], \"a\"), [len(p) for p in pieces(\"-ab--c\", \"-\")]",
    "int(\"-12\"), int(\"ff\", 16), [int(c) for c in \"79\"], ord(at[0]), chr(98), ord(at[:1])",
    "twice(2), twice(at), twice(y1), index_of(90), odd(7), down(3, []), free, free[1]",
    "[sum(y1) + len([z for z in y1 if z > x]) for x in 0..3], [max(y1) for x in []]",
};
// NOLINTEND(bugprone-suspicious-missing-comma)

const int sample_expression_count = COUNT_OF(sample_expressions);

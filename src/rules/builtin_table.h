// The builtin functions, a row each. A file defines BUILTIN to pick its columns, and includes this.
//
//     BUILTIN(id, type checker, interpreter, name, signature, the other columns of BuiltinRow)
//
// The type checker is in typing/call.c. `by_signature` serves unless the result is l or v,
// and a row with NULL is made only by the checker of another row of the same name.
// The interpreter is a function in interpreter/, of one of the kinds in interpreter.h.
// builtin.h explains the other columns, and docs/architecture.md shows how to add a row.

// clang-format off

// Integers to an integer or a boolean. Longer calls of gcd and lcm are nested.
BUILTIN(ABS, by_signature, APPLY(apply_gmp), "abs", "i>i", .group = CLASS_NUMBER, .cheap = true,
        .low = CONSTANT(0), .high = {OF(MAGNITUDE, 0)}, .c = "absolute", .python = "abs($0)")
BUILTIN(GCD, check_gcd, APPLY(apply_gmp), "gcd", "i*>i", .group = CLASS_NUMBER, .cheap = true,
        .low = CONSTANT(0), .c = "common_divisor", .python = "math.gcd($0, $1)")
BUILTIN(LCM, check_chain, APPLY(apply_gmp), "lcm", "ii*>i", .group = CLASS_NUMBER, .cheap = true,
        .low = CONSTANT(0), .c = "common_multiple", .python = "lcm($0, $1)")
BUILTIN(ISQRT, by_signature, APPLY(apply_gmp), "isqrt", "i>i", .group = CLASS_NUMBER,
        .cheap = true, .needs = {NATURAL}, .low = CONSTANT(0), .high = {OF(ROOT, 0)},
        .c = "square_root", .python = "math.isqrt($0)")
BUILTIN(POPCOUNT, by_signature, APPLY(apply_gmp), "popcount", "i>i", .group = CLASS_NUMBER,
        .cheap = true, .low = CONSTANT(0), .high = {OF(BITS, 0)},
        .c = "count_ones", .python = "bin($0).count(\"1\")")
BUILTIN(BIT_LENGTH, by_signature, APPLY(apply_gmp), "bit_length", "i>i",
        .group = CLASS_NUMBER, .cheap = true, .low = CONSTANT(0), .high = {OF(BITS, 0)},
        .c = "bit_length", .python = "int($0).bit_length()")
BUILTIN(CTZ, by_signature, APPLY(apply_gmp), "ctz", "i>i", .group = CLASS_NUMBER, .cheap = true,
        .needs = {NONZERO(0, "a number with a bit set")},
        .low = CONSTANT(0), .high = {SCALED(1, BITS, 0, -1)},
        .c = "trailing_zeros", .python = "ctz($0)")
BUILTIN(IS_PRIME, by_signature, APPLY(apply_is_prime), "is_prime", "i>b", .group = CLASS_NUMBER,
        .c = "is_prime", .python = "is_prime($0)")
BUILTIN(MODULAR_POWER, check_power, APPLY(apply_gmp), "pow", "iii?>i",
        .group = CLASS_NUMBER,
        .needs = {AT_LEAST(1, 0, "an exponent of 0 or more"), NONZERO(2, "a modulus to divide by")},
        .low = SCALED(-1, MAGNITUDE, 2, 1), .high = {SCALED(1, MAGNITUDE, 2, -1)},
        .c = "modular_power", .python = "pow($0, $1, $2)")

// Integers to a list. 0 has no divisors, and 0 and 1 have no factors.
BUILTIN(DIGITS, by_signature, APPLY(apply_digits), "digits", "ii?>I", "base", 10,
        .group = CLASS_NUMBER_LIST, .needs = {NATURAL, AT_LEAST(1, 2, "a base of 2 or more")},
        .low = CONSTANT(0), .high = {OF(VALUE, 0), SCALED(1, VALUE, 1, -1)},
        .shortest = CONSTANT(1), .longest = SCALED(1, BITS, 0, 1),
        .c = "digits_of", .python = "digits($0, $1)")
BUILTIN(DIVISORS, by_signature, APPLY(apply_factors), "divisors", "i>I",
        .group = CLASS_NUMBER_LIST, .needs = {NATURAL},
        .low = CONSTANT(1), .high = {OF(VALUE, 0)}, .longest = SCALED(2, ROOT, 0, 0),
        .c = "divisors_of", .python = "divisors($0)")
BUILTIN(FACTORS, by_signature, APPLY(apply_factors), "factors", "i>I", .group = CLASS_NUMBER_LIST,
        .needs = {NATURAL}, .low = CONSTANT(2), .high = {OF(VALUE, 0)}, .longest = OF(BITS, 0),
        .c = "factors_of", .python = "factors($0)")
BUILTIN(ZECKENDORF, by_signature, APPLY(apply_zeckendorf), "zeckendorf", "i>I",
        .group = CLASS_NUMBER_LIST, .needs = {NATURAL},
        .low = CONSTANT(1), .high = {OF(VALUE, 0)}, .longest = OF(BITS, 0),
        .c = "zeckendorf_terms", .python = "zeckendorf($0)")

// The families. A range without a step is NODE_RANGE.
BUILTIN(STEPPED_RANGE, check_range, WALK(start_family), "range", "ii?i?>I", .group = CLASS_FAMILY,
        .needs = {NONZERO(2, "a step up or down")},
        .python = "range($0, $1, $2)", .python_iterates = true)
BUILTIN(POWERS, by_signature, WALK(start_family), "powers", "ii>I", .group = CLASS_FAMILY,
        .needs = {AT_LEAST(0, 1, "a base of 1 or more")},
        .low = CONSTANT(1), .high = {OF(VALUE, 1)}, .longest = OF(BITS, 1),
        .c = "powers_up_to", .python = "powers($0, $1)", .python_iterates = true)
BUILTIN(SQUARES, by_signature, WALK(start_family), "squares", "i>I", .group = CLASS_FAMILY,
        .low = CONSTANT(1), .high = {OF(VALUE, 0)}, .longest = OF(ROOT, 0),
        .python = "squares($0)", .python_iterates = true)
BUILTIN(PRIMES, by_signature, WALK(start_family), "primes", "i>I", .group = CLASS_FAMILY,
        .low = CONSTANT(2), .high = {OF(VALUE, 0)}, .longest = OF(VALUE, 0),
        .python = "primes($0)", .python_iterates = true)
BUILTIN(FIBONACCIS, by_signature, WALK(start_family), "fibonaccis", "i>I", .group = CLASS_FAMILY,
        .low = CONSTANT(1), .high = {OF(VALUE, 0)}, .longest = SCALED(2, BITS, 0, 0),
        .c = "fibonaccis_up_to", .python = "fibonaccis($0)", .python_iterates = true)

// Folds. `any` and `all` stop at the first item that decides. The start of a sum is added outside
// it. In a string, `count` and `index` look for parts, and those counted do not overlap.
BUILTIN(LEN, by_signature, ASSEMBLE(assemble_length), "len", "l>i", .group = CLASS_FOLD,
        .cheap = true, .low = OF(LENGTH, 0), .high = {OF(LENGTH, 0)}, .python = "len($0)")
BUILTIN(SUM, check_sum, ASSEMBLE(assemble_total), "sum", "Ii?>i", .group = CLASS_FOLD,
        .python = "sum(@0)")
BUILTIN(XOR, by_signature, ASSEMBLE(assemble_total), "xor", "I>i", .group = CLASS_FOLD,
        .python = "xor(@0)")
BUILTIN(MEX, by_signature, APPLY(apply_mex), "mex", "I>i", .group = CLASS_FOLD,
        .low = CONSTANT(0), .high = {OF(LENGTH, 0)}, .c = "least_missing", .python = "mex(set(@0))")
BUILTIN(GCD_OF, NULL, APPLY(apply_gcd_of), "gcd", "I>i", .group = CLASS_FOLD, .low = CONSTANT(0),
        .c = "common_divisor_of", .python = "functools.reduce(math.gcd, @0, 0)")
BUILTIN(ANY, check_truth_fold, ASSEMBLE(assemble_choice), "any", "I>b", .group = CLASS_FOLD,
        .python = "any(@0)")
BUILTIN(ALL, check_truth_fold, ASSEMBLE(assemble_choice), "all", "I>b", .group = CLASS_FOLD,
        .python = "all(@0)")
BUILTIN(COUNT_TRUE, NULL, ASSEMBLE(assemble_count_true), "count", "I>i", .group = CLASS_FOLD,
        .low = CONSTANT(0), .high = {OF(LENGTH, 0)}, .python = "sum(map(bool, @0))")
BUILTIN(MIN_OF, NULL, ASSEMBLE(assemble_extreme_of), "min", "lv?>v", .group = CLASS_FOLD,
        .needs = {NEED(ITEM, 0)}, .origin = FROM_ITEM, .python = "min(@0)")
BUILTIN(MAX_OF, NULL, ASSEMBLE(assemble_extreme_of), "max", "lv?>v", .group = CLASS_FOLD,
        .needs = {NEED(ITEM, 0)}, .origin = FROM_ITEM, .python = "max(@0)")
BUILTIN(COUNT, check_search, ASSEMBLE(assemble_search), "count", "lv?>i", .group = CLASS_FOLD,
        .low = CONSTANT(0), .high = {SCALED(1, LENGTH, 0, 1)}, .python = "#0.count($1)")
BUILTIN(INDEX, check_search, ASSEMBLE(assemble_search), "index", "lv>i", .group = CLASS_FOLD,
        .low = CONSTANT(-1), .high = {OF(LENGTH, 0)}, .python = "index_of($0, $1)")

// These bind names, so typing/expression.c types them. node.h gives their form in the tree.
BUILTIN(FOLD, NULL, ASSEMBLE(assemble_accumulator), "fold", "l>v")
BUILTIN(LET, NULL, ASSEMBLE(assemble_let), "let", "l>v", .origin = FROM_ITEM)

// Two or more values of one type to one of them.
BUILTIN(MIN, check_extreme, ASSEMBLE(assemble_extreme), "min", "v*>v", "default", .cheap = true,
        .origin = FROM_ARGUMENT, .python = "min($*)")
BUILTIN(MAX, check_extreme, ASSEMBLE(assemble_extreme), "max", "v*>v", "default", .cheap = true,
        .origin = FROM_ARGUMENT, .python = "max($*)")

// Sequences to a sequence. What rearranges a string is a string, and `put` may put any string in
// the place of a character. Selections come in Python's order, and subsets by size.
BUILTIN(SORTED, check_rearrangement, APPLY(apply_rearrangement), "sorted", "l>l", "reverse",
        .shortest = OF(LENGTH, 0), .longest = OF(LENGTH, 0), .origin = FROM_ITEMS,
        .c = "sorted_list", .c_takes_shape = true, .python = "sorted(@0)", .python_iterates = true)
BUILTIN(REVERSED, check_rearrangement, APPLY(apply_rearrangement), "reversed", "l>l",
        .shortest = OF(LENGTH, 0), .longest = OF(LENGTH, 0), .origin = FROM_ITEMS,
        .c = "reversed_list", .python = "#0[::-1]")
BUILTIN(DISTINCT, check_rearrangement, APPLY(apply_rearrangement), "distinct", "l>l",
        .longest = OF(LENGTH, 0), .origin = FROM_ITEMS, .c = "distinct_items",
        .c_takes_shape = true, .python = "dict.fromkeys(@0)", .python_iterates = true)
BUILTIN(COUNTS, check_counts, APPLY(apply_counts), "counts", "l>I", .low = CONSTANT(1),
        .high = {OF(LENGTH, 0)}, .longest = OF(LENGTH, 0), .c = "counts_of", .c_takes_shape = true,
        .python = "counts(@0)", .python_iterates = true)
BUILTIN(RUNS, check_selections, APPLY(apply_runs), "runs", "l>l", .longest = OF(LENGTH, 0),
        .origin = FROM_SELECTIONS, .c = "runs_of", .c_takes_shape = true, .python = "runs($0)",
        .python_iterates = true)
BUILTIN(ACCUMULATE, by_signature, APPLY(apply_accumulate), "accumulate", "I>I",
        .shortest = OF(LENGTH, 0), .longest = OF(LENGTH, 0), .c = "prefix_sums",
        .python = "itertools.accumulate(@0)", .python_iterates = true)
BUILTIN(PUT, check_put, APPLY(apply_edit), "put", "liv>l", .needs = {NEED(INDEX, 1)},
        .c = "with_item", .python = "put($0, $1, $2)")
BUILTIN(DROP, check_rearrangement, APPLY(apply_edit), "drop", "li>l", .needs = {NEED(INDEX, 1)},
        .shortest = SCALED(1, LENGTH, 0, -1), .longest = SCALED(1, LENGTH, 0, -1),
        .origin = FROM_ITEMS, .c = "without_item", .python = "drop($0, $1)")
BUILTIN(ENUMERATE, check_enumerate, LOOP_ONLY, "enumerate", "li?>l", "start",
        .shortest = OF(LENGTH, 0), .longest = OF(LENGTH, 0),
        .python = "enumerate(@0, $1)", .python_iterates = true)
BUILTIN(ZIP, check_zip, LOOP_ONLY, "zip", "l*>l", .longest = OF(LENGTH, 0),
        .python = "zip(@*)", .python_iterates = true)
BUILTIN(SUBSETS, check_selections, WALK(start_selections), "subsets", "l>l",
        .group = CLASS_SELECTIONS, .shortest = CONSTANT(1), .origin = FROM_SELECTIONS,
        .c = "all_subsets", .python = "subsets($0)", .python_iterates = true)
BUILTIN(COMBINATIONS, check_selections, WALK(start_selections), "combinations", "li>l",
        .group = CLASS_SELECTIONS, .needs = {AT_LEAST(1, 0, "a size of 0 or more")},
        .origin = FROM_SELECTIONS, .c = "all_combinations",
        .python = "itertools.combinations(@0, $1)", .python_iterates = true)
BUILTIN(PERMUTATIONS, check_selections, WALK(start_selections), "permutations", "l>l",
        .group = CLASS_SELECTIONS, .shortest = CONSTANT(1), .origin = FROM_SELECTIONS,
        .c = "all_permutations", .python = "itertools.permutations(@0)", .python_iterates = true)

// Edges, which must be pairs, and a vertex to sorted vertices without repeats.
BUILTIN(NEIGHBOURS, check_graph, APPLY(apply_graph), "neighbours", "lv>l",
        .needs = {NEED(CONTENTS, 0)}, .longest = OF(LENGTH, 0), .c = "neighbours_of",
        .c_takes_shape = true, .python = "neighbours($0, $1)", .python_iterates = true)
BUILTIN(REACH, check_graph, APPLY(apply_graph), "reach", "lv>l", .needs = {NEED(CONTENTS, 0)},
        .shortest = CONSTANT(1), .longest = SCALED(1, LENGTH, 0, 1), .c = "reachable",
        .c_takes_shape = true, .python = "reach($0, $1)", .python_iterates = true)

// Edges between numbers of 0 or more, and the vertex where a breadth-first search starts.
BUILTIN(DISTANCES, check_search_tree, APPLY(apply_search_tree), "distances", "li>I",
        .needs = {NEED(CONTENTS, 0)}, .low = CONSTANT(-1), .high = {OF(LENGTH, 0)},
        .shortest = CONSTANT(1), .c = "distances_from", .python = "distances($0, $1)",
        .python_iterates = true)
BUILTIN(ROOTED, check_search_tree, APPLY(apply_search_tree), "rooted", "li>l",
        .needs = {NEED(CONTENTS, 0)}, .shortest = CONSTANT(1), .longest = SCALED(1, LENGTH, 0, 1),
        .c = "rooted_at", .python = "rooted($0, $1)", .python_iterates = true)

// Strings. `int` of a number, and `join` and `str` of a string, are that argument in the tree.
BUILTIN(PIECES, by_signature, APPLY(apply_pieces), "pieces", "ss>S",
        .needs = {{NEED_LENGTH, 1, 1, INT64_MAX, "a separator of one character or more"}},
        .shortest = CONSTANT(1), .longest = SCALED(1, LENGTH, 0, 1), .origin = FROM_SELECTIONS,
        .c = "pieces_of", .python = "#0.split($1)", .python_iterates = true)
BUILTIN(JOIN, check_conversion, APPLY(apply_join), "join", "S>s",
        .c = "joined", .python = "\"\".join(@0)")
BUILTIN(INT, check_conversion, APPLY(apply_int), "int", "si?>i", "base", 10,
        .needs = {{NEED_BETWEEN, 1, 2, 36, "a base from 2 to 36"}, NEED(CONTENTS, 0)},
        .c = "parse_integer", .python = "int($0, $1)")
BUILTIN(STR, check_conversion, APPLY(apply_str), "str", "v>s", .python = "show($0)")
BUILTIN(ORD, by_signature, APPLY(apply_ord), "ord", "s>i", .cheap = true,
        .needs = {{NEED_LENGTH, 0, 1, 1, "one character"}},
        .low = CONSTANT(0), .high = {CONSTANT(LAST_CODE_POINT)}, .python = "ord($0)")
BUILTIN(CHR, by_signature, APPLY(apply_chr), "chr", "i>s", .cheap = true,
        .needs = {{NEED_BETWEEN, 0, 0, LAST_CODE_POINT, "the code of a character"}},
        .shortest = CONSTANT(1), .longest = CONSTANT(1), .python = "chr($0)")

// Indexes for src/derive/. With `table = hash_places(keys)`, `find_place(table, keys, x)` is
// `index(keys, x)`, and nothing else may read the table. `grouped(numbers, items, count)` has
// `count` lists, and puts each item at the end of the one that its number names.
BUILTIN(HASH_PLACES, NULL, APPLY(apply_hash_places), "hash_places", "l>I", .group = CLASS_DERIVED,
        .low = CONSTANT(0), .high = {OF(LENGTH, 0)}, .c = "hash_places", .c_takes_shape = true,
        .python = "hash_places($0)")
BUILTIN(FIND_PLACE, NULL, APPLY(apply_find_place), "find_place", "Ilv>i", .group = CLASS_DERIVED,
        .cheap = true, .low = CONSTANT(-1), .high = {SCALED(1, LENGTH, 1, -1)}, .c = "find_place",
        .c_takes_shape = true, .python = "#0.get($2, -1)")
BUILTIN(GROUPED, NULL, APPLY(apply_grouped), "grouped", "Ilii>l", .group = CLASS_DERIVED,
        .longest = OF(VALUE, 2), .c = "grouped", .python = "grouped(@0, @1, $2, $3)")

// clang-format on

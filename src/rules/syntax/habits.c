#include "rules/syntax/habits.h"

#include <string.h>

#include "rules/syntax/parser.h"
#include "rules/typing/shorthands.h"

const ForeignFunction foreign_functions[] = {
    {"sqrt sqrtl", "isqrt(n)", "for the square root, rounded down"},
    {"floor", "n // 2", "to divide and round down"},
    {"ceil", "(n + 1) // 2", "to halve and round up"},
    {"log log2 __lg", "bit_length(n) - 1", "for the logarithm to base 2, rounded down"},
    {"log10", "len(digits(n)) - 1", "for the logarithm to base 10, rounded down"},
    {"bin", "digits(n, 2)", "for the bits, or popcount(n) to count those that are set"},
    {"bit_count __builtin_popcount __builtin_popcountll", "popcount(n)", "to count the set bits"},
    {"__builtin_ctz __builtin_ctzll", "ctz(n)", "to count the trailing zero bits"},
    {"__gcd", "gcd(n, 6)", "for the greatest common divisor"},
    {"divmod", "(n // 2, n % 2)", "for a quotient and a remainder"},
    {"factorial", "fold(p * k for k in 1..n, p=1)", "for a factorial"},
    {"prod reduce", "fold(p * x for x in a, p=1)", "to combine the items of a list"},
    {"isprime", "is_prime(n)", "to test for a prime"},
    {"sg SG nimber", "grundy(n)", "for a Grundy value"},
    {"swap", "put(put(a, 0, a[n]), n, a[0])", "for a list with two items exchanged"},
    {"to_string", "str(n)", "for a number as a string"},
    {"size length strlen", "len(a)", "for a length"},
    {"empty", "len(a) == 0", "to test for an empty list"},
    {"set frozenset unique", "distinct(a)", "for a list without repeats"},
    {"list tuple", "[x for x in a]", "to make a list, though a range is one already"},
    {"map", "[x + 1 for x in a]", "to change each item"},
    {"filter", "[x for x in a if x > 0]", "to keep some items"},
    {"Counter dict", "zip(distinct(a), counts(a))", "to pair each item with its count"},
    {"append push_back add", "a + [n]", "for a longer list"},
    {"insert", "a[:n] + [0] + a[n:]", "for a list with an item inserted"},
    {"pop pop_back erase", "drop(a, n)", "for a list without item n"},
    {"remove", "drop(a, index(a, n))", "for a list without its first n"},
    {"back", "a[-1]", "for the last item"},
    {"front", "a[0]", "for the first item"},
    {"sort", "sorted(a)", "for a sorted list"},
    {"reverse", "reversed(a)", "for a reversed list"},
    {"find", "index(s, \"ab\")", "for the first place, or -1"},
    {"substr", "s[n:n + 2]", "for a part of a string"},
    {"startswith", "s[:2] == \"ab\"", "to test the start of a string"},
    {"endswith", "s[-2:] == \"ab\"", "to test the end of a string"},
    {"split", "pieces(s, \"a\")", "to cut a string apart"},
    {"groupby", "runs(s)", "for the stretches of equal items"},
    {"replace", "[s[:i] + \"ba\" + s[i + 2:] for i in range(len(s)) if s[i:i + 2] == \"ab\"]",
     "for each way to replace one occurrence"},
    {NULL, NULL, NULL},
};

// `words` are separated by spaces.
static bool is_among(const char *word, const char *words) {
    size_t length = strlen(word);
    for (const char *at = words; *at; at += strcspn(at, " "), at += *at == ' ') {
        if (strcspn(at, " ") == length && strncmp(at, word, length) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_one_of(const Token *token, const char *words) {
    return token->kind <= TOKEN_SYMBOL && is_among(token->text, words);
}

bool advise_on_function(Task *task, Place place, const char *name) {
    for (const ForeignFunction *function = foreign_functions; function->names; function++) {
        if (is_among(name, function->names)) {
            return !task_invalid(task, place, "there is no %s; write %s %s", name,
                                 function->example, function->purpose);
        }
    }
    return false;
}

// For `receiver.method`, where the receiver may be a module.
static bool advise_on_method(Task *task, const Token *dot) {
    const char *method = dot[1].text;
    if (advise_on_function(task, dot->place, method)) {
        return true;
    }
    if (!name_is_builtin(method) && !find_shorthand(method, -1)) {
        return !task_invalid(task, dot->place, "there are no methods, and no function %.60s",
                             method);
    }
    if (is_one_of(dot - 1, "math itertools functools np numpy std") ||
        strcmp(method, "join") == 0) {
        return !task_invalid(task, dot->place, "write %s(...), with nothing before it", method);
    }
    bool has_more = token_reads(dot + 2, "(") && !token_reads(dot + 3, ")");
    return !task_invalid(task, dot->place, "there are no methods; write %s(%.60s%s)", method,
                         dot[-1].kind == TOKEN_NAME ? dot[-1].text : "x", has_more ? ", ..." : "");
}

static const char changes_nothing[] = "a variable never changes; a move names the new position, as "
                                      "in move n - 1 or move put(a, i, 0)";
static const char starts_comment[] = "a comment starts with #";
static const char has_no_arrow[] =
    "there is no arrow; a move names only the new position, as in move n - 1";
static const char has_no_type[] = "a declaration has a domain and no type, as in N in 1..100, "
                                  "a[N] in 1..9 for a list, or s[] in \"ab\" for a string";

// Advice for a token after another.
static const char *const pairs[][3] = {
    {"+ - * // % ^ & | << >>", "=", changes_nothing},
    {"lambda", NULL, "there is no lambda; write def f(x) = E, or a list such as [E for x in a]"},
    {"-", ">", has_no_arrow},
    {"int long string str list", NULL, has_no_type},
    {"<", ">", "write != to compare"},
    {"..", ".", "a range has two dots, as in 1..5"},
    {"win lose draw", NULL, "write the condition after if, as in lose if n == 0"},
};

static const char *const singles[][2] = {
    {"/", "there is no /; write // to divide and round down, or (a + b - 1) // b to round up"},
    {"&&", "there is no &&; write and"},
    {"||", "there is no ||; write or"},
    {"!", "there is no !; write not"},
    {"=", "write == to compare"},
    {"is", "there is no is; write == or != to compare"},
    {"elif", "there is no elif; write A if C else B if D else E, or a move for each case"},
    {"~ to", "write .. for a range, as in 1..5"},
    {"{", "there are no sets; write a list in [ ]"},
    {"else", "this else has no if"},
    {"where when while", "write a condition with if, and a choice with for, as in for k in 1..3"},
    {"mod", "write % for a remainder"},
    {"div", "write // to divide and round down"},
    {"xor", "write a ^ b for xor"},
};

static const char *advice_on_statement(const Token *word) {
    if (is_one_of(word, "import from include using")) {
        return "nothing needs to be imported";
    }
    if (is_one_of(word, "take remove subtract")) {
        return "a move names the new position, as in move n - k for k in [1, 3, 4]";
    }
    if (is_one_of(word, "const constexpr var auto int long")) {
        return "a constant is written def K = 3, and input as in read N in 1..100";
    }
    if (is_one_of(word, "if else elif")) {
        return "a condition comes last, as in move n - 1 if C, lose if C or print \"A\" if C else "
               "\"B\"; it may stand indented on the next line";
    }
    if (word->kind == TOKEN_NAME && token_reads(word + 1, "=")) {
        for (const Token *token = word; token->kind != TOKEN_END; token++) {
            if (token_reads(token, "input")) {
                return "input is declared with its limits, as in read N in 1..100";
            }
        }
    } else if (word->kind == TOKEN_NAME && is_one_of(word + 1, pairs[0][0]) &&
               (token_reads(word + 2, "=") || token_reads(word + 2, word[1].text))) {
        return changes_nothing;
    }
    return NULL;
}

// Whether words, which make no expression, follow what starts a comment in C++.
static bool is_in_comment(const Token *statement, const Token *token) {
    if (token_reads(token, "/")) {
        return token_reads(token + 1, "*");
    }
    return token == statement ? token_reads(token, "//")
                              : token - statement >= 2 && token_reads(token - 2, "//") &&
                                    token[-1].kind == TOKEN_NAME && token->kind != TOKEN_END &&
                                    !is_one_of(token, ") ] = . , /");
}

// Whether a variable's limits are written as a comparison: `read 1 <= N <= 9`, `for k < 3`.
static bool compares_for_limits(const Token *statement, const Token *token) {
    static const char comparisons[] = "< <= > >=";
    bool declares = is_one_of(statement, "state param read");
    if (token->kind != TOKEN_END && is_one_of(token + 1, comparisons)) {
        return declares || token_reads(token - 1, "for");
    }
    return is_one_of(token, comparisons) &&
           (declares || (token - statement >= 2 && token_reads(token - 2, "for")));
}

// Whether the token stands in a move, before its clauses.
static bool is_in_new_position(const Token *statement, const Token *token) {
    while (token > statement && !is_one_of(token, "if for let")) {
        token--;
    }
    return token_reads(token, "move");
}

// Advice that depends on what stands around the token.
static const char *advice_in_context(const Token *statement, const Token *token) {
    int64_t before = token - statement;
    if (token_reads(token, "=") && before >= 2 && token_reads(token - 2, "for")) {
        return "write for k in 1..3, with in";
    }
    if (token_reads(statement, "print") &&
        ((token_reads(token, "=") && is_one_of(token - 1, "end sep")) ||
         (token_reads(token, "*") && is_one_of(token - 1, "print ( ,")))) {
        return "print has no end=, sep= or *; it puts spaces between the items of a list, as in "
               "print [x + 1 for x in a]";
    }
    if (compares_for_limits(statement, token)) {
        return "write limits as a range after the name, as in k in 1..100";
    }
    if (token_reads(token, ":") && is_one_of(statement, "state param read")) {
        return has_no_type;
    }
    if (token_reads(token, "=") && is_one_of(token + 1, "< >")) {
        return token_reads(token + 1, ">") && before == 2 ? has_no_arrow
                                                          : "write <= or >=, with = last";
    }
    if ((token_reads(token, "=") && is_in_new_position(statement, token)) ||
        (token->kind == TOKEN_END && before >= 2 && is_one_of(token - 1, "+ -") &&
         token_reads(token - 2, token[-1].text))) {
        return changes_nothing;
    }
    if (token_reads(token, ",") && before >= 2 && token_reads(token - 2, "in")) {
        return "a list needs brackets, as in [1, 3, 4]";
    }
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        if (is_one_of(token - 1, pairs[i][0]) &&
            (pairs[i][1] ? token_reads(token, pairs[i][1])
                         : token->kind == TOKEN_NAME || token_reads(token, ":"))) {
            return pairs[i][2];
        }
    }
    return NULL;
}

bool advise_on_token(Task *task, const Token *statement, const Token *token) {
    if (token > statement && token_reads(token, ".") && token[1].kind == TOKEN_NAME &&
        !token_reads(token - 1, "..")) {
        return advise_on_method(task, token);
    }
    const char *advice = is_in_comment(statement, token) ? starts_comment
                         : token == statement            ? advice_on_statement(token)
                                                         : advice_in_context(statement, token);
    for (int i = 0; !advice && token > statement && i < COUNT_OF(singles); i++) {
        advice = is_one_of(token, singles[i][0]) ? singles[i][1] : NULL;
    }
    return advice && !task_invalid(task, token->place, "%s", advice);
}

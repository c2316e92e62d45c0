// MONA's opinion of our proofs and refutations.
#include "support/proving.h"
#include "support/scratch.h"

static void assert_mona_says(const char *const claim[3], ProofResult result, const char *verdict) {
    Attempt *attempt = attempt_proof(claim[0], NULL, claim[1], claim[2], 0);
    assert_int_equal(attempt->proof.result, result);
    Scratch *scratch = scratch_open();
    scratch_write(scratch, "proof.mona", text_string(&attempt->certificate));
    Run *run = run_script(scratch, "mona -q proof.mona");
    bool missing = run->status == 127;
    if (!missing) {
        assert_contains(run->output, verdict);
    }
    run_free(run);
    scratch_close(scratch);
    attempt_close(attempt);
    if (missing) {
        skip();
    }
}

#define NIM "state a[]; move put(a, i, k) for i, x in enumerate(a) for k in range(x)"

// The rules, what is claimed, a true formula and a false one.
static const char *const games[][4] = {
    {"move n - k for k in [1, 3, 4]", "loses", "n % 7 in [0, 2]", "n % 7 in [0, 2] and n < 700"},
    {"move n - k for k in powers(4, n)", "loses", "n % 5 in [0, 2]", "n % 5 in [0, 3]"},
    {"move n - 1; move n // 2 if n > 0", "loses", "n == 0 or ctz(n) % 2 == 1",
     "n == 0 or ctz(n) in [1, 3, 5]"},
    {"move n - k for k in 1..n; split [i, n - i] for i in 1..n - 1", "grundy",
     "0 if n == 0 else n + [-1, 0, 0, 1][n % 4]", "n"},
    {"state a, b; move a - k, b for k in 1..a; move a, b - k for k in 1..b", "grundy", "a ^ b",
     "abs(a - b)"},
    {"state a, b; move a - 1, b - 2; move a - 2, b - 1", "loses",
     "min(a, b) % 3 == 0 or a == b and a % 3 == 1", "min(a, b) % 3 == 0"},
    {"state n, m in 1..; move n - k, k for k in 1..min(n, m)", "loses", "n == 0 or m < (n & -n)",
     "n == 0 or m <= (n & -n)"},
    {"state a, b; move a - 2, b if turn == 0; move a, b - 1 if turn == 1", "loses",
     "a // 2 <= b if turn == 0 else b <= a // 2", "a // 2 <= b"},
    {"param k in 1..; move n - j for j in 1..k; misere", "loses", "n % (k + 1) == 1",
     "n % (k + 1) == 0"},
    {"move n - 1; move n - p for p in primes(n)", "grundy", "n % 4", "n % 3"},
    {"move n - k score k for k in 1..2", "value", "[0, 1, 2, 1][n % 4]", "[0, 1, 2, 2][n % 4]"},
    {"state n in int; move n - 1 if n > 0; move n + 1 if n < 0", "grundy", "n % 2",
     "max(n, 0) % 2"},
    {"move n - k for k in 1..1000", "loses", "n % 1001 == 0", "n % 1000 == 0"},
    {NIM, "grundy", "xor(a)", NULL},
};

static void mona_confirms_proofs(void **unused) {
    (void)unused;
    for (int i = 0; i < COUNT_OF(games); i++) {
        assert_mona_says(games[i], PROOF_COMPLETE, "Formula is valid");
    }
}

static void mona_confirms_refutations(void **unused) {
    (void)unused;
    for (int i = 0; i < COUNT_OF(games) && games[i][3]; i++) {
        assert_mona_says((const char *[]){games[i][0], games[i][1], games[i][3]}, PROOF_BROKEN,
                         "Formula is unsatisfiable");
    }
}

static void other_numerations_have_no_certificate(void **unused) {
    (void)unused;
    Attempt *attempt = attempt_proof("state n, m in 1..; move n - k, 2 * k for k in 1..min(n, m)",
                                     NULL, "loses", "n == 0 or m < zeckendorf(n)[0]", 0);
    assert_int_equal(attempt->proof.result, PROOF_COMPLETE);
    assert_int_equal(attempt->certificate.length, 0);
    attempt_close(attempt);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mona_confirms_proofs),
        cmocka_unit_test(mona_confirms_refutations),
        cmocka_unit_test(other_numerations_have_no_certificate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

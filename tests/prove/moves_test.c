// Moves that are solved for, against those that the interpreter lists.
#include "support/proving.h"

#include "base/random.h"

typedef struct {
    Machine *machine;
    const Claim *claim;
    int turn;
    Value target;
    KeySet moves; // as text
    int64_t most;
} Collector;

static Flow collect(void *data, const Move *move) {
    Collector *collector = data;
    const Game *game = machine_game(collector->machine);
    Text text = {.task = game->task};
    for (int64_t i = 0; i < move->part_count; i++) {
        text_append(&text, i ? " + " : "");
        state_print(&text, game, WIDTH_EXACT, move->parts + i * game->state_count);
    }
    bool added = key_set_add(&collector->moves, text_string(&text), text.length + 1, NULL) >= 0;
    text_free(&text);
    return !added                                                ? FLOW_FAILED
           : key_set_count(&collector->moves) == collector->most ? FLOW_STOP
                                                                 : FLOW_CONTINUE;
}

static Flow collect_if_on_target(void *data, const Move *move) {
    Collector *collector = data;
    int64_t total = 0;
    for (int64_t i = 0; i < move->part_count; i++) {
        Value value;
        REQUIRE(claim_evaluate(collector->machine, collector->claim,
                               move->parts + i * machine_game(collector->machine)->state_count,
                               move->again ? collector->turn : 1 - collector->turn, &value));
        total ^= value.integer;
    }
    if (collector->claim->measure == MEASURE_VALUE) {
        total = (move->again ? -total : total) - move->score.integer;
    } else if (move->again) {
        total = 1 - total;
    }
    return total == collector->target.integer ? collect(data, move) : FLOW_CONTINUE;
}

static void solved_moves_are_the_listed_ones(void **unused) {
    (void)unused;
    static const char *const games[][3] = {
        {"state a, b; move a - k, b for k in 1..a; move a + k, b - k for k in 1..b", "grundy", "a"},
        {"move n - k for k in 1..n; split [i, n - i] for i in 1..n - 1", "grundy",
         "0 if n == 0 else n + [-1, 0, 0, 1][n % 4]"},
        {"state n, m in 1..; move n - k, 2 * k for k in 1..min(n, m)", "loses",
         "n == 0 or m < zeckendorf(n)[0]"},
        {"state a, b; move a - 2, b if turn == 0; move a, b - 3 if turn == 1", "loses",
         "a // 2 <= b // 3 if turn == 0 else b // 3 <= a // 2"},
        {"move n - 1 again if n % 3 == 0; move n - 1 if n % 3 != 0", "loses", "n % 3 != 1"},
        {"move n - k score k for k in 1..2", "value", "[0, 1, 2, 1][n % 4]"},
        {"move n - k for k in 150..400", "grundy", "n % 550 // 150"},
    };
    Random random = {5};
    int64_t move_count = 0;
    for (int i = 0; i < COUNT_OF(games); i++) {
        Attempt *attempt = attempt_proof(games[i][0], NULL, games[i][1], games[i][2], 0);
        Task *task = &attempt->fixture->task;
        assert_int_equal(attempt->proof.result, PROOF_COMPLETE);
        Machine *machine = machine_copy(attempt->fixture->machine, WIDTH_EXACT);
        bool long_moves = i == COUNT_OF(games) - 1;
        for (int round = 0; round < (long_moves ? 2 : 12); round++) {
            Value state[] = {{random_between(&random, 0, long_moves ? 2000 : 40)},
                             {random_between(&random, 1, 40)}};
            Collector solved = {machine,        &attempt->claim,
                                round % 2,      {random_between(&random, 0, 1)},
                                {.task = task}, -1};
            Collector listed = solved;
            assert_int_equal(prove_moves_to(machine, solved.claim, state, solved.turn,
                                            solved.target, collect, &solved),
                             FLOW_CONTINUE);
            assert_int_equal(
                machine_moves(machine, state, listed.turn, collect_if_on_target, &listed),
                FLOW_CONTINUE);
            assert_int_equal(key_set_count(&solved.moves), key_set_count(&listed.moves));
            for (int64_t j = 0; j < key_set_count(&solved.moves); j++, move_count++) {
                size_t length = 0;
                const uint8_t *key = key_set_key(&solved.moves, j, &length);
                assert_true(key_set_find(&listed.moves, key, length) >= 0);
            }
            key_set_free(&solved.moves);
            key_set_free(&listed.moves);
        }
        machine_destroy(machine);
        attempt_close(attempt);
    }
    assert_true(move_count > 50);
}

static void assert_first_move(const char *rules, const char *formula, const char *position,
                              int64_t most, const char *expected, Flow flow) {
    Attempt *attempt = attempt_proof(rules, NULL, "loses", formula, 0);
    Task *task = &attempt->fixture->task;
    Machine *machine = machine_copy(attempt->fixture->machine, WIDTH_EXACT);
    Position parsed;
    SUCCEEDS(task, position_parse(&attempt->arena, attempt->fixture->game, position, &parsed));
    Collector solved = {machine, &attempt->claim, 0, {OUTCOME_LOSS}, {.task = task}, most};
    assert_int_equal(
        prove_moves_to(machine, solved.claim, parsed.parts, 0, solved.target, collect, &solved),
        flow);
    size_t length = 0;
    REQUIRE(key_set_count(&solved.moves) > 0);
    assert_string_equal((const char *)key_set_key(&solved.moves, 0, &length), expected);
    key_set_free(&solved.moves);
    machine_destroy(machine);
    attempt_close(attempt);
}

static void moves_are_found_at_huge_positions(void **unused) {
    (void)unused;
    assert_first_move("state a, b; move a - k, b for k in 1..a; move a, b - k for k in 1..b",
                      "a == b", "1e30 1e25", -1,
                      "10000000000000000000000000 10000000000000000000000000", FLOW_CONTINUE);
    assert_first_move("state a[]; move put(a, i, k) for i, x in enumerate(a) for k in range(x)",
                      "xor(a) == 0", "[5,1e18,3]", -1, "[5,6,3]", FLOW_CONTINUE);
    assert_first_move("move n - k for k in 1..999999999999", "n % 10 ** 12 == 0",
                      "5000000000000000123", -1, "5000000000000000000", FLOW_CONTINUE);
    assert_first_move("move n - k for k in 1..n if k % 2", "n % 2 == 0", "1000000000000000001", 3,
                      "0", FLOW_STOP);
}

// Only the first primes are known to be moves.
static void bounded_moves_are_never_called_complete(void **unused) {
    (void)unused;
    assert_first_move("move n - 1; move n - p for p in primes(n)", "n % 4 == 0", "1000000000003",
                      -1, "999999999920", FLOW_STOP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solved_moves_are_the_listed_ones),
        cmocka_unit_test(moves_are_found_at_huge_positions),
        cmocka_unit_test(bounded_moves_are_never_called_complete),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// A proof is an induction: no rule can raise an error, play ends, and the inductive step holds
// everywhere. This file runs those three under each reading that is worth trying.
#include "prove/prove.h"

#include <string.h>

#include "base/numbers.h"
#include "prove/readings.h"
#include "prove/suspect.h"

enum { DEFAULT_EFFORT = 36000000 };

typedef struct {
    Machine *machine; // WIDTH_EXACT
    Task *task;
    Arena *arena;
    Text *certificate;
    int64_t last_step; // of the whole effort
} Prover;

static const char *numeration_name(Arena *arena, int base) {
    return base == FIBONACCI_NUMERATION ? "automata in Fibonacci numeration"
                                        : arena_format(arena, "automata in base %d", base);
}

static const char *explain(Prover *prover, const Model *model, const Step *step, const Rank *rank,
                           bool all_moves) {
    Text text = {.task = prover->task};
    text_append(&text, "By induction over all positions:\n");
    if (!rank->text || !rank->text[0]) {
        text_append(&text, all_moves ? "- No move leaves a position to play on.\n"
                                     : "- A won game takes no moves.\n");
    } else if (all_moves) {
        text_format(&text, "- Play ends, since every move lowers %s.\n", rank->text);
    } else {
        text_format(&text, "- A won game ends, since each of its moves lowers %s.\n", rank->text);
    }
    if (model->game->ending_count > 0 || model->game->misere || model->game->points) {
        text_append(&text, "- The claim is right wherever the game is over.\n");
    }
    text_append(&text, step->argument);
    if (model->translator.approximated) {
        text_append(&text,
                    "Moves that are not known exactly were ruled out among a larger set, and "
                    "found among a smaller one.\n");
    }
    if (model->algebra->anchors.count > 0) {
        text_append(&text,
                    "Of each remainder by m it uses only that multiples of m are m apart.\n");
    }
    text_format(&text, "Each line was decided for all numbers by %s, with at most ",
                numeration_name(prover->arena, model->logic->base));
    text_append_count(&text, larger(model->logic->most_states, 1));
    text_append(&text, " states.");
    return text_finish(&text, prover->arena);
}

// False with a failure where the reading gives no verdict.
static bool run_induction(Prover *prover, Model *model, Proof *proof) {
    if (!model_build(model)) {
        return false;
    }
    Step step = inductive_step(model);
    if (!model_is_faultless(model, model->logic->yes)) {
        return false;
    }
    bool holds = model_excludes(model, "the_step_fails", step.broken.may);
    Rank rank = {0};
    bool ends = !task_failed(prover->task) && find_rank(model, &rank);
    proof->method = numeration_name(prover->arena, model->logic->base);
    if (!holds && !task_failed(prover->task)) {
        proof->result = PROOF_BROKEN;
        proof->explanation = "the inductive step could not be shown at some position";
        return find_suspect(model, &step, ends && rank.total ? &rank : NULL, prover->arena, proof);
    }
    if (task_failed(prover->task) ||
        !(ends || (model->claim->measure == MEASURE_OUTCOME && find_winning_rank(model, &rank)))) {
        return task_unable(prover->task, "the inductive step holds, but no rank was found that "
                                         "shows that play ends");
    }
    proof->result = PROOF_COMPLETE;
    proof->explanation = explain(prover, model, &step, &rank, ends);
    return !task_failed(prover->task);
}

static bool is_settled(const Proof *proof) {
    return proof->result == PROOF_COMPLETE || proof->refuted;
}

// Leaves in `*best` the more telling of it and what this reading gives.
static bool try_reading(Prover *prover, const Claim *claim, Readings *readings, int index,
                        Proof *best) {
    Task *task = prover->task;
    Model model;
    model_init(&model, prover->machine, claim, readings->items[index]);
    int64_t share = (prover->last_step - task_steps(task)) / 3 * 2;
    Allowance outer = task_begin_attempt(task, 0, larger(share, 1));
    Proof proof = {0};
    bool finished = run_induction(prover, &model, &proof);
    char reason[MESSAGE_CAPACITY] = "the automata grow too large";
    if (task->error.failure == FAILURE_LIMIT) {
        memcpy(reason, task->error.message, sizeof reason);
    }
    bool going = task_end_attempt(task, outer);
    if (going && !finished) {
        proof = (Proof){.explanation = arena_format(prover->arena, "%s", reason)};
    }
    if (going && (is_settled(&proof) || proof.result >= best->result)) {
        *best = proof;
    }
    readings_follow(readings, readings->items[index], &model, finished);
    model_free(&model);
    return !task_failed(task);
}

// The claim has just one of its forms.
static bool try_readings(Prover *prover, const Claim *claim, Proof *proof) {
    *proof = (Proof){0};
    if (claim->automaton && claim->automaton->base > LARGEST_RADIX) {
        proof->explanation = "the prover does not cover so large a base";
        return true;
    }
    Readings readings = readings_begin(claim);
    for (int i = 0; i < readings.count && !is_settled(proof); i++) {
        if (!try_reading(prover, claim, &readings, i, proof)) {
            return false;
        }
    }
    return true;
}

// Every form is proved, except a formula that only spells out a period.
static bool try_forms(Prover *prover, const Claim *claim, Proof *proof) {
    const Claim forms[] = {{.measure = claim->measure, .period = claim->period},
                           {.measure = claim->measure, .automaton = claim->automaton},
                           {claim->measure, NULL, claim->formula, claim->draws, NULL}};
    const bool given[] = {claim->period, claim->automaton, claim->formula && !claim->period};
    *proof = (Proof){0};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        if (given[i] && !try_readings(prover, &forms[i], proof)) {
            return false;
        }
        if (given[i] && proof->result != PROOF_COMPLETE) {
            break;
        }
    }
    return true;
}

bool prove_claim(Machine *machine, const Claim *claim, const ProofOptions *options, Arena *arena,
                 Proof *proof) {
    Task *task = machine_task(machine);
    int64_t effort = options && options->effort > 0 ? options->effort : DEFAULT_EFFORT;
    Prover prover = {machine_copy(machine, WIDTH_EXACT), task, arena,
                     options ? options->certificate : NULL, task_steps(task) + effort};
    *proof = (Proof){0};
    bool done = prover.machine && try_forms(&prover, claim, proof);
    machine_destroy(prover.machine);
    return done;
}

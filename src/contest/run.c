#include "contest/run.h"

#include "contest/dialogue.h"
#include "contest/input.h"

enum { MOST_PENDING_BYTES = 65536 };

// Answers are written in blocks, but never held back while we wait for input.
typedef struct {
    Source source;
    Sink sink;
    Text pending;
} Channel;

static ptrdiff_t write_then_read(void *data, char *bytes, size_t capacity) {
    Channel *channel = data;
    return sink_drain(channel->sink, &channel->pending)
               ? channel->source.read(channel->source.data, bytes, capacity)
               : -1;
}

static bool answer_case(Problem *problem, Channel *channel) {
    size_t complete = channel->pending.length;
    if (!input_answer_case(problem, &channel->pending)) {
        text_truncate(&channel->pending, complete);
        return false;
    }
    return channel->pending.length < MOST_PENDING_BYTES ||
           sink_drain(channel->sink, &channel->pending);
}

static bool answer_cases(Problem *problem, Tokens *tokens, Channel *channel) {
    int64_t count = 0;
    // With a byte taken, the arena keeps its first block instead of fetching it for each case.
    if (!input_read_count(problem, tokens, &count) ||
        !arena_take(machine_scratch(problem->machine), 1)) {
        return false;
    }
    for (int64_t number = 1;; number++) {
        Flow flow = input_next_case(problem, tokens, number, count);
        if (flow == FLOW_FAILED || !task_charge(problem->task, 1)) {
            return false;
        }
        // Where their number is not known, about as many cases are to come as have been.
        problem->case_count = count == UNCOUNTED_CASES ? 2 * number : count;
        // Input left over means that the format was misread, so the last answer would be in vain.
        if (flow == FLOW_STOP || (number == count && tokens_more_at_hand(tokens))) {
            break;
        }
        if ((problem->printer &&
             !printer_expect_case(problem->printer, number, problem->case_count)) ||
            !answer_case(problem, channel)) {
            return false;
        }
    }
    return input_read_end(problem, tokens);
}

bool run_problem(Problem *problem, Source source, Sink sink, Basis *basis, Judgement *judgement) {
    Channel channel = {source, sink, {.task = problem->task}};
    Tokens tokens =
        tokens_from_source(problem->task, "the input", (Source){write_then_read, &channel});
    const Dialogue *dialogue = problem->kind->dialogue;
    bool answered = dialogue ? dialogue->solve(&tokens, &channel.pending, judgement)
                             : answer_cases(problem, &tokens, &channel);
    answered &= sink_drain(sink, &channel.pending);
    tokens_free(&tokens);
    text_free(&channel.pending);
    *basis = problem_take_basis(problem);
    return answered;
}

// One round of guessing and verifying, on any number of threads.
//
// The calling thread guesses chunk after chunk, and any thread claims the next guessed chunk and
// verifies it. The guesser verifies too when it is far ahead, so a helper that gets no processor
// holds nothing up but its one chunk, at the end of the round.
#include "base/numbers.h"
#include "base/thread.h"
#include "heap/splitting/parts.h"

enum { MOST_CHUNKS_AHEAD = 3 };

typedef struct {
    Splitter *splitter;
    int64_t chunk_size;
    _Atomic int64_t guessed;     // the heaps below it have a guess
    _Atomic int64_t claimed;     // those below it are verified, or will be
    _Atomic int64_t first_wrong; // of all that were found
    atomic_bool guessing;
} Round;

typedef struct {
    Round *round;
    Verifier *verifier;
    Thread thread;
} Assistant;

// Returns false where no chunk was waiting.
static bool verify_next(Round *round, Verifier *verifier) {
    int64_t first = atomic_load(&round->claimed);
    int64_t end = 0;
    do {
        end = smaller(first + round->chunk_size, atomic_load(&round->guessed));
        if (end <= first || atomic_load(&round->first_wrong) <= first) {
            return false;
        }
    } while (!atomic_compare_exchange_weak(&round->claimed, &first, end));
    int64_t wrong = verifier_run(round->splitter, verifier, first, end);
    int64_t known = atomic_load(&round->first_wrong);
    while (wrong < end && wrong < known &&
           !atomic_compare_exchange_weak(&round->first_wrong, &known, wrong)) {
    }
    return true;
}

static void assist(void *data) {
    Assistant *assistant = data;
    for (bool more = true; more;) {
        more = atomic_load(&assistant->round->guessing);
        if (verify_next(assistant->round, assistant->verifier)) {
            more = true;
        } else if (more) {
            thread_pause();
        }
    }
}

static bool guess_all(Round *round, int64_t end, int64_t chunks_ahead) {
    Splitter *splitter = round->splitter;
    bool going = true;
    for (int64_t first = splitter->table->count;
         going && first < smaller(end, atomic_load(&round->first_wrong));) {
        int64_t wanted = smaller(first + round->chunk_size, end);
        first = guesser_run(splitter, first, wanted);
        end = first < wanted ? first : end;
        atomic_store(&round->guessed, first);
        if (first - atomic_load(&round->claimed) > chunks_ahead * round->chunk_size) {
            verify_next(round, splitter->verifiers[0]);
        }
        going = task_poll(splitter->task);
    }
    return going;
}

bool pipeline_extend(Splitter *splitter, int64_t end) {
    Table *table = splitter->table;
    int64_t length = end - table->count;
    Round round = {.splitter = splitter,
                   .chunk_size =
                       smaller(LONGEST_CHUNK, (length / 4 / VERIFIED_BLOCK + 1) * VERIFIED_BLOCK),
                   .guessed = table->count,
                   .claimed = table->count,
                   .first_wrong = end,
                   .guessing = true};
    int64_t wanted = length < LONGEST_CHUNK ? 1 : smaller(splitter->threads, MOST_VERIFIERS);
    for (int i = 0; i < wanted; i++) {
        if (!verifier_prepare(splitter, &splitter->verifiers[i])) {
            return false;
        }
    }
    if (!guesser_prepare(splitter)) {
        return false;
    }
    Assistant assistants[MOST_VERIFIERS];
    int started = 0;
    for (; started + 1 < wanted; started++) {
        Assistant *assistant = &assistants[started];
        *assistant = (Assistant){.round = &round, .verifier = splitter->verifiers[started + 1]};
        if (!thread_start(&assistant->thread, 0, assist, assistant)) {
            break;
        }
    }
    bool going = guess_all(&round, end, started > 0 ? MOST_CHUNKS_AHEAD + started : 0);
    atomic_store(&round.guessing, false);
    while (verify_next(&round, splitter->verifiers[0])) {
    }
    for (int i = 0; i < started; i++) {
        thread_join(&assistants[i].thread);
    }
    table->count = smaller(atomic_load(&round.claimed), atomic_load(&round.first_wrong));
    // Only what is kept is charged, as how far the guesser overshoots depends on timing.
    double kept = (double)(length - (end - table->count));
    return going && task_charge(splitter->task, (int64_t)(kept * guesser_cost(splitter) / 16));
}

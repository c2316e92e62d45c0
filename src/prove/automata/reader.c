// Makes an automaton from a machine that is given by its steps, and reads a number out of one.
#include "prove/automata/draft.h"

#include <string.h>

#include "base/key_set.h"

// Every state has the same diagram, but for the states at its ends. The pattern of that diagram
// ends in the sums of digits, numbered as in `sums`.
typedef struct {
    const Reader *reader;
    Draft pattern;
    KeySet seen; // a track and the sum of the digits before it
    Links links; // for each of `seen`
    Integers sums;
} Summation;

static Link sum_from(Summation *summation, int track, int64_t sum) {
    const Reader *reader = summation->reader;
    Task *task = summation->pattern.task;
    int64_t key[] = {track, sum};
    bool added = false;
    int64_t number = key_set_add(&summation->seen, key, sizeof key, &added);
    if (number < 0 || task_failed(task) || !task_charge(task, 1)) {
        return ~0;
    }
    if (!added) {
        return summation->links.items[number];
    }
    Link link = ~(Link)summation->sums.count;
    if (!VECTOR_PUSH(task, &summation->links, link)) {
        return ~0;
    }
    if (track == reader->track_count) {
        return VECTOR_PUSH(task, &summation->sums, sum) ? link : ~0;
    }
    Link links[LARGEST_RADIX];
    for (int digit = 0; digit < reader->radix; digit++) {
        links[digit] = sum_from(summation, track + 1, sum + digit * reader->weights[track]);
    }
    link = draft_add_test(&summation->pattern, reader->variables[track], links);
    summation->links.items[number] = link;
    return link;
}

// Copies the pattern for one state. `images` is indexed by the pattern's links, negative ones too.
static bool complete_state(const Summation *summation, Link root, KeySet *memories, Link *images,
                           Draft *draft) {
    const Reader *reader = summation->reader;
    Memory memory;
    size_t length = 0;
    memcpy(&memory, key_set_key(memories, draft->roots.count, &length), sizeof memory);
    for (int64_t i = 0; i < summation->sums.count; i++) {
        Memory next = reader->step(reader->data, memory, summation->sums.items[i]);
        images[~i] = ~(Link)key_set_add(memories, &next, sizeof next, NULL);
    }
    const Links *tests = &summation->pattern.tests;
    for (int64_t i = 0, start = 0; start < tests->count; i++, start += reader->radix + 1) {
        Link links[LARGEST_RADIX];
        for (int digit = 0; digit < reader->radix; digit++) {
            links[digit] = images[tests->items[start + 1 + digit]];
        }
        images[i] = draft_add_test(draft, tests->items[start], links);
    }
    return task_charge(draft->task, 2 * summation->sums.count + tests->count / 8) &&
           draft_add_state(draft, images[root], reader->accepts(reader->data, memory));
}

const Automaton *automaton_from_reader(Arena *arena, const Reader *reader) {
    Task *task = arena->task;
    Summation summation = {.reader = reader,
                           .pattern = {.task = task, .radix = reader->radix},
                           .seen = {.task = task}};
    Link root = sum_from(&summation, 0, 0);
    Draft draft = {.task = task, .radix = reader->radix};
    KeySet memories = {.task = task};
    Link *images = memory_allocate(task, summation.links.count + 1, sizeof *images);
    bool going = images && key_set_add(&memories, &(Memory){0, 0}, sizeof(Memory), NULL) == 0 &&
                 !task_failed(task);
    while (going && draft.roots.count < key_set_count(&memories)) {
        going = complete_state(&summation, root, &memories, images + summation.sums.count, &draft);
    }
    memory_free(images);
    key_set_free(&memories);
    draft_free(&summation.pattern);
    key_set_free(&summation.seen);
    VECTOR_FREE(&summation.links);
    VECTOR_FREE(&summation.sums);
    return draft_finish(&draft, arena);
}

// How a breadth-first search came to a state.
typedef struct {
    int32_t state;
    int32_t parent; // its place in the queue
    uint8_t digit;
} Arrival;

static bool append_path(Task *task, const Arrival *queue, int32_t place, Bytes *digits) {
    int64_t length = 0;
    for (int32_t i = place; i > 0; i = queue[i].parent) {
        length++;
    }
    if (!VECTOR_RESERVE(task, digits, digits->count + length)) {
        return false;
    }
    digits->count += length;
    for (int64_t end = digits->count; place > 0; place = queue[place].parent) {
        digits->items[--end] = queue[place].digit;
    }
    return true;
}

// Trying digits in order, the search meets words by length and then alphabetically, as numbers go.
bool automaton_least(Task *task, const Automaton *automaton, int32_t variable, Bytes *digits) {
    Arrival *queue = memory_allocate(task, automaton->state_count, sizeof *queue);
    bool *reached = memory_allocate(task, automaton->state_count, sizeof *reached);
    bool found = false;
    if (queue && reached) {
        reached[0] = true;
        int32_t place = 0;
        for (int32_t count = 1; !automaton->accepting[queue[place].state]; place++) {
            Link root = automaton->roots[queue[place].state];
            for (int digit = 0; digit < automaton->radix; digit++) {
                int32_t next = ~link_follow(automaton, root, variable, digit);
                if (!reached[next]) {
                    reached[next] = true;
                    queue[count++] = (Arrival){next, place, (uint8_t)digit};
                }
            }
        }
        found = append_path(task, queue, place, digits);
    }
    memory_free(queue);
    memory_free(reached);
    return found;
}

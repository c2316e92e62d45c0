// Threads claim a batch of amounts at a time and each ORs into a bitmap of its own, so one that
// gets no processor holds up only its batch.
#include "heap/kernels/shifts.h"

#include "base/numbers.h"
#include "base/thread.h"

enum {
    GROUP = 16,
    BATCH = 16 * GROUP,
    BLOCKS_FOR_A_THREAD = 1 << 17, // about a quarter of a millisecond
    MOST_ASSISTANTS = 7,
};

typedef struct {
    const Shifts *shifts;
    _Atomic int64_t *claimed;
    uint8_t *target;
    Thread thread;
} Assistant;

typedef struct {
    int64_t least_amount;
    int size;
    int64_t offsets[GROUP];
} Group;

static void apply_group(const Shifts *shifts, uint8_t *target, const Group *group) {
    for (int i = 0; i < shifts->block_count && group->size > 0; i++) {
        int start = shifts->starts[i];
        if (shifts->first_heap + 8 * (start + WIDE_BYTES) > group->least_amount) {
            shifts->vectors->or_wide(target + start, shifts->source + start, group->offsets,
                                     group->size);
        }
    }
}

// Neighbouring amounts that read one copy go together, so that each finds in the cache what the
// next has just read. Returns how many amounts it claimed.
static int64_t apply_next_batch(const Shifts *shifts, _Atomic int64_t *claimed, uint8_t *target) {
    int64_t first = atomic_fetch_add(claimed, BATCH);
    int64_t end = smaller(first + BATCH, shifts->amount_count);
    Group groups[8];
    for (int copy = 0; copy < 8; copy++) {
        groups[copy].size = 0;
    }
    for (int64_t i = first; i < end; i++) {
        Group *group = &groups[shifts->amounts[i] % 8];
        if (group->size == 0) {
            group->least_amount = shifts->amounts[i];
        }
        group->offsets[group->size++] = shifts->offsets[i];
        if (group->size == GROUP) {
            apply_group(shifts, target, group);
            group->size = 0;
        }
    }
    for (int copy = 0; copy < 8; copy++) {
        apply_group(shifts, target, &groups[copy]);
    }
    return larger(end - first, 0);
}

static void assist(void *data) {
    Assistant *assistant = data;
    while (apply_next_batch(assistant->shifts, assistant->claimed, assistant->target) > 0) {
    }
}

static void gather(const Shifts *shifts, Assistant *assistant) {
    thread_join(&assistant->thread);
    Shifts own = *shifts;
    own.source = assistant->target;
    apply_group(&own, shifts->target, &(Group){.size = 1});
}

bool shifts_apply(Task *task, const Shifts *shifts, int threads) {
    int64_t work = shifts->amount_count * shifts->block_count;
    int64_t size = shifts->starts[shifts->block_count - 1] + WIDE_BYTES;
    int64_t wanted = smaller(smaller(threads, work / BLOCKS_FOR_A_THREAD) - 1, MOST_ASSISTANTS);
    uint8_t *memory = wanted > 0 ? memory_allocate(task, LINE_BYTES + wanted * size, 1) : NULL;
    if (wanted > 0 && !memory) {
        return false;
    }
    _Atomic int64_t claimed = 0;
    Assistant assistants[MOST_ASSISTANTS];
    int started = 0;
    for (; started < wanted; started++) {
        Assistant *assistant = &assistants[started];
        *assistant = (Assistant){
            .shifts = shifts, .claimed = &claimed, .target = line_start(memory) + started * size};
        if (!thread_start(&assistant->thread, 0, assist, assistant)) {
            break;
        }
    }
    int64_t steps_left = work / 8;
    bool going = true;
    for (int64_t done = 1; going && done > 0;) {
        done = apply_next_batch(shifts, &claimed, shifts->target);
        steps_left -= done * shifts->block_count / 8;
        going = task_charge(task, done * shifts->block_count / 8);
    }
    atomic_store(&claimed, shifts->amount_count);
    for (int i = 0; i < started; i++) {
        gather(shifts, &assistants[i]);
    }
    memory_free(memory);
    return going && task_charge(task, steps_left);
}

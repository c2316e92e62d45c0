#include "base/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

enum {
    // What GMP may need at once, in multiples of its largest operand. That covers a product's
    // scratch space, or a dozen numbers of that size.
    GMP_WORKSPACE_FACTOR = 32,
    // The room for GMP is tested each time the memory in use passes a multiple of this.
    BYTES_PER_TEST = 1 << 14,
    PAGE = 1 << 12,
    HUGE_PAGE = 1 << 21,
};

// Stands before each block, so that freeing needs no task.
typedef struct {
    _Alignas(16) Account *account;
    size_t size;
} Header;

// Whether the system could give that much, and a little more to last until the next test.
static bool system_has(size_t bytes) {
    void *volatile block = malloc(bytes + 4 * BYTES_PER_TEST); // volatile, so that it is called
    bool has = block != NULL;
    free(block);
    return has;
}

bool memory_expect_integer(Task *task, size_t bits) {
    size_t workspace = bits / 8 * GMP_WORKSPACE_FACTOR;
    if (workspace <= atomic_load(&task->account.gmp_workspace) + BYTES_PER_TEST) {
        return true;
    }
    if (!system_has(workspace)) {
        memory_exhausted(task);
        return false;
    }
    atomic_store(&task->account.gmp_workspace, workspace);
    return true;
}

// Whether GMP keeps its room after `charged` more bytes, of which `pending` are not yet allocated.
static bool leaves_room(const Account *account, size_t charged, size_t pending) {
    return atomic_load(&account->memory_used) % BYTES_PER_TEST >= charged ||
           system_has(pending + atomic_load(&account->gmp_workspace));
}

bool memory_reserve(Task *task, size_t bytes) {
    Account *account = &task->account;
    if (bytes > memory_left(task)) {
        return task_fail(task, FAILURE_MEMORY, NOWHERE,
                         "the memory limit of %.6g MiB is too low (--memory-limit raises it)",
                         (double)account->memory_limit / (1 << 20));
    }
    atomic_fetch_add(&account->memory_used, bytes);
    return true;
}

void memory_unreserve(Task *task, size_t bytes) {
    atomic_fetch_sub(&task->account.memory_used, bytes);
}

// The bytes that a block takes with its header. A request that overflows gets a size that fails.
static size_t block_size(size_t count, size_t size) {
    size_t bytes = 0;
    bool overflows = __builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX / 2;
    return (overflows ? PTRDIFF_MAX / 2 : bytes) + sizeof(Header);
}

void memory_exhausted(Task *task) {
    task_record(task, FAILURE_MEMORY, NOWHERE, "the machine is out of memory");
}

static void *finish(Task *task, Header *header, size_t bytes) {
    if (!header) {
        atomic_fetch_sub(&task->account.memory_used, bytes);
        memory_exhausted(task);
        return NULL;
    }
    *header = (Header){&task->account, bytes};
    return header + 1;
}

void *memory_allocate(Task *task, size_t count, size_t size) {
    size_t bytes = block_size(count, size);
    if (!memory_reserve(task, bytes)) {
        return NULL;
    }
    Header *header = calloc(1, bytes);
    if (!leaves_room(&task->account, bytes, 0)) {
        free(header);
        header = NULL;
    }
    return finish(task, header, bytes);
}

// The advice covers whole pages, since a mapping that it splits could grow only by copying.
static void *advise_dense(void *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    size_t before = (uintptr_t)block % PAGE;
    if (block && bytes >= HUGE_PAGE) {
        (void)madvise((char *)block - before, before + bytes, MADV_HUGEPAGE);
    }
#endif
    (void)bytes;
    return block;
}

void memory_expect_dense(void *block, size_t bytes) {
    advise_dense(block, bytes);
}

void *memory_allocate_dense(Task *task, size_t count, size_t size) {
    return advise_dense(memory_allocate(task, count, size), count * size);
}

void *memory_resize(Task *task, void *block, size_t count, size_t size) {
    Header *header = block ? (Header *)block - 1 : NULL;
    Header old = header ? *header : (Header){&task->account, 0};
    size_t bytes = block_size(count, size);
    atomic_fetch_sub(&old.account->memory_used, old.size);
    void *resized = NULL;
    if (memory_reserve(task, bytes)) {
        size_t growth = bytes > old.size ? bytes - old.size : 0;
        bool fits = leaves_room(&task->account, growth, growth);
        resized = finish(task, fits ? realloc(header, bytes) : NULL, bytes);
    }
    if (!resized) {
        atomic_fetch_add(&old.account->memory_used, old.size);
    }
    // A block that grows is filled from its start, so huge pages waste at most one of them.
    return bytes >= 2 * HUGE_PAGE ? advise_dense(resized, count * size) : resized;
}

void memory_free(void *block) {
    if (block) {
        Header *header = (Header *)block - 1;
        atomic_fetch_sub(&header->account->memory_used, header->size);
        free(header);
    }
}

size_t memory_left(const Task *task) {
    size_t used = atomic_load(&task->account.memory_used);
    return used < task->account.memory_limit ? task->account.memory_limit - used : 0;
}

void *vector_grow(Task *task, void *items, int64_t *capacity, int64_t wanted, size_t size) {
    int64_t grown = *capacity + *capacity / 2 + 8;
    if (grown < wanted) {
        grown = wanted;
    }
    void *resized = memory_resize(task, items, grown, size);
    if (!resized) {
        return items;
    }
    *capacity = grown;
    return resized;
}

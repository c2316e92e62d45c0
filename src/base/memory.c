#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

// Stands before each block, so that freeing needs no task.
typedef struct {
    _Alignas(16) Account *account;
    size_t size;
} Header;

static bool charge(Task *task, size_t bytes) {
    Account *account = &task->account;
    if (bytes > memory_left(task)) {
        return task_fail(task, FAILURE_MEMORY, NOWHERE,
                         "the memory limit of %.6g MiB is too low (--memory-limit raises it)",
                         (double)account->memory_limit / (1 << 20));
    }
    atomic_fetch_add(&account->memory_used, bytes);
    return true;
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
    return charge(task, bytes) ? finish(task, calloc(1, bytes), bytes) : NULL;
}

void *memory_allocate_dense(Task *task, size_t count, size_t size) {
    char *block = memory_allocate(task, count, size);
#ifdef MADV_HUGEPAGE
    enum { HUGE_PAGE = 2 << 20 };
    size_t skipped = -(uintptr_t)block % HUGE_PAGE;
    if (block && count * size >= skipped + HUGE_PAGE) {
        (void)madvise(block + skipped, (count * size - skipped) / HUGE_PAGE * HUGE_PAGE,
                      MADV_HUGEPAGE);
    }
#endif
    return block;
}

void *memory_resize(Task *task, void *block, size_t count, size_t size) {
    Header *header = block ? (Header *)block - 1 : NULL;
    Header old = header ? *header : (Header){&task->account, 0};
    size_t bytes = block_size(count, size);
    atomic_fetch_sub(&old.account->memory_used, old.size);
    void *resized = charge(task, bytes) ? finish(task, realloc(header, bytes), bytes) : NULL;
    if (!resized) {
        atomic_fetch_add(&old.account->memory_used, old.size);
    }
    return resized;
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

// Lowers `limit` to the number that follows `label` at the start of a line, times `unit`.
static void lower_to_file(size_t *limit, const char *path, const char *label, size_t unit) {
    FILE *file = fopen(path, "re");
    if (!file) {
        return;
    }
    char line[128];
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, label, strlen(label)) == 0) {
            unsigned long long number = strtoull(line + strlen(label), NULL, 10);
            if (number > 0 && number < *limit / unit) {
                *limit = number * unit;
            }
            break;
        }
    }
    fclose(file);
}

// A control group is bound by its own limit and by that of each group above it.
static void lower_to_control_groups(size_t *limit) {
    lower_to_file(limit, "/sys/fs/cgroup/memory/memory.limit_in_bytes", "", 1);
    char group[512] = "";
    FILE *file = fopen("/proc/self/cgroup", "re");
    if (file) {
        if (fscanf(file, "0::%511s", group) != 1) {
            group[0] = '\0';
        }
        fclose(file);
    }
    for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[sizeof group + 32];
        snprintf(path, sizeof path, "/sys/fs/cgroup%s/memory.max", group);
        lower_to_file(limit, path, "", 1);
    }
}

size_t memory_default_limit(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    size_t limit = pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : SIZE_MAX;
    lower_to_file(&limit, "/proc/meminfo", "MemAvailable:", 1024);
    lower_to_control_groups(&limit);
    const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
    for (int i = 0; i < COUNT_OF(resources); i++) {
        struct rlimit own;
        if (getrlimit(resources[i], &own) == 0 && own.rlim_cur < limit) {
            limit = own.rlim_cur;
        }
    }
    return limit / 2;
}

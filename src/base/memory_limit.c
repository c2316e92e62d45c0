// How much memory this process could get.
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"

// A bound of 0 stands for one that is not known.
static void lower_to(size_t *limit, uint64_t bound) {
    *limit = bound > 0 && bound < *limit ? (size_t)bound : *limit;
}

// A control group is bound by its own limit and by that of each group above it. A container may
// mount only its own part of the hierarchy, and then the start of the group's path is missing.
static void lower_to_group(size_t *limit, const char *mount, const char *group, const char *name) {
    char path[2 * PATH_MAX];
    while (snprintf(path, sizeof path, "%s%s", mount, group) > 0 && access(path, F_OK) != 0 &&
           *group && strchr(group + 1, '/')) {
        group = strchr(group + 1, '/');
    }
    for (int end = (int)strlen(group); end >= 0; end--) {
        if (group[end] == '/' || group[end] == '\0') {
            snprintf(path, sizeof path, "%s%.*s/%s", mount, end, group, name);
            lower_to(limit, file_read_number(path, ""));
        }
    }
}

size_t memory_control_group_limit(const char *root) {
    size_t limit = SIZE_MAX;
    char path[PATH_MAX / 2];
    snprintf(path, sizeof path, "%s/proc/self/cgroup", root);
    FILE *file = fopen(path, "re");
    // A line is "0::/group" in version 2, and like "4:cpu,memory:/group" in version 1.
    char line[PATH_MAX];
    while (file && fgets(line, sizeof line, file)) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group) {
            continue;
        }
        *group++ = '\0';
        if (!*controllers || strstr(controllers, "memory")) {
            snprintf(path, sizeof path, "%s/sys/fs/cgroup/%s", root, controllers);
            lower_to_group(&limit, path, group,
                           *controllers ? "memory.limit_in_bytes" : "memory.max");
        }
    }
    if (file) {
        fclose(file);
    }
    return limit;
}

size_t memory_default_limit(void) {
    size_t limit = memory_control_group_limit("");
    long pages = sysconf(_SC_PHYS_PAGES);
    lower_to(&limit, pages > 0 ? (uint64_t)pages * sysconf(_SC_PAGESIZE) : 0);
    lower_to(&limit, 1024 * file_read_number("/proc/meminfo", "MemAvailable:"));
    const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
    for (int i = 0; i < COUNT_OF(resources); i++) {
        struct rlimit own;
        if (getrlimit(resources[i], &own) == 0 && own.rlim_cur < limit) {
            limit = own.rlim_cur;
        }
    }
    return limit / 2;
}

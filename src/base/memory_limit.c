// How much memory this process could get.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"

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
            lower_to_file(limit, path, "", 1);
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
    if (pages > 0 && (size_t)pages < limit / (size_t)sysconf(_SC_PAGESIZE)) {
        limit = (size_t)pages * (size_t)sysconf(_SC_PAGESIZE);
    }
    lower_to_file(&limit, "/proc/meminfo", "MemAvailable:", 1024);
    const int resources[] = {RLIMIT_AS, RLIMIT_DATA};
    for (int i = 0; i < COUNT_OF(resources); i++) {
        struct rlimit own;
        if (getrlimit(resources[i], &own) == 0 && own.rlim_cur < limit) {
            limit = own.rlim_cur;
        }
    }
    return limit / 2;
}

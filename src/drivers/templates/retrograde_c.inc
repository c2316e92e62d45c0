__attribute__((noinline)) static void decide(int key) {
    $begin
    $busy
    analyse($root);
    $done
}

static inline Int outcome_at(int key) {
    if ($unfinished!status[key]) {
        decide(key);
    }
    return status[key] >= DRAWN ? 0 : status[key] & 1 ? 1 : -1;
}

static Int length_at(int key) {
    Int decided = outcome_at(key);
    REQUIRE(decided);
    return decided ? length_of(key) : 0;
}

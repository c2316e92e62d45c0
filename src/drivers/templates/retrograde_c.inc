static Int outcome_at(int key) {
    $begin
    if (!status[key]) {
        $busy
        analyse($root);
        $done
    }
    return status[key] >= DRAWN ? 0 : status[key] & 1 ? 1 : -1;
}

static Int length_at(int key) {
    Int decided = outcome_at(key);
    REQUIRE(decided);
    return decided ? length_of(key) : 0;
}

static Int filled;

static $vectorised Int $solve(Int $heap) {
    for (; filled <= $heap; filled++) {
        $mark
        table[filled] = $next;
        $note
        $release
    }
    return table[$heap];
}

static void forget_table(void) {
    filled = 0;
    $clear
}

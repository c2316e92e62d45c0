# The time to prove a given formula, against MONA's time for the same obligations.
source bench/common.sh
table=../shared/data/tables/formulas.tsv
if [ ! -f "$table" ] || ! command -v mona >/dev/null; then
    echo "  skipped: it needs $table and mona"
    exit 0
fi

# A tab counts as white space, which would merge the empty columns.
while IFS=$'\1' read -r _ rules arguments what formula _; do
    read -ra words <<<"$arguments"
    check=("$grundy" check -e "$rules" ${words[@]+"${words[@]}"} "--$what" "$formula")
    rm -f "$work/proof.mona"
    echo >>"$work/tried"
    "${check[@]}" --certificate "$work/proof.mona" >/dev/null || continue
    measure ours 3 /dev/null "${check[@]}"
    echo "$ours_processor" >>"$work/seconds"
    if [ -f "$work/proof.mona" ] && timeout 20 mona -q "$work/proof.mona" | grep -q "is valid"; then
        measure mona 1 /dev/null mona -q "$work/proof.mona"
        calculate "$mona_processor / $ours_processor" >>"$work/ratios"
        echo >>"$work/ratios"
    fi
    [ ! -f "$work/proof.mona" ] || echo >>"$work/certified"
done < <(grep -v '^#' "$table" | tail -n +2 | tr '\t' '\1')

median() {
    sort -g "$1" | sed -n "$((($(wc -l <"$1") + 1) / 2))p"
}

report "formulas" "$(wc -l <"$work/tried")"
report "  proved" "$(wc -l <"$work/seconds")" ">= 21"
report "  with a certificate" "$(wc -l <"$work/certified")"
report "  which MONA confirms within 20 s" "$(wc -l <"$work/ratios")"
report "processor seconds for a proof, median" "$(median "$work/seconds")"
report "  slowest" "$(sort -g "$work/seconds" | tail -n 1)"
report "MONA's processor time over ours, median" "$(median "$work/ratios")"

# The time from rules to a formula, over a table of games whose formulas are known.
source bench/common.sh
table=../shared/data/tables/formulas.tsv
if [ ! -f "$table" ]; then
    echo "  skipped: $table is absent"
    exit 0
fi

# A conjecture ends with status 3, which is no failure here.
cat >"$work/pattern" <<'SCRIPT'
#!/bin/sh
"$@" || [ $? -eq 3 ]
SCRIPT
chmod +x "$work/pattern"

# A tab counts as white space, which would merge the empty columns.
while IFS=$'\1' read -r _ rules arguments what _; do
    read -ra words <<<"$arguments"
    measure game 1 /dev/null "$work/pattern" "$grundy" pattern -e "$rules" ${words[@]+"${words[@]}"} \
        --of "${what/loses/outcome}" --json
    echo "$game_seconds" >>"$work/seconds"
    grep -o '"basis": *"[a-z]*"' "$work/game.out" >>"$work/bases"
done < <(grep -v '^#' "$table" | tail -n +2 | tr '\t' '\1')

sort -g "$work/seconds" >"$work/sorted"
games=$(wc -l <"$work/sorted")
report "games" "$games"
report "  with a pattern" "$(grep -vc unknown "$work/bases")" ">= 26"
report "  with a proved pattern" "$(grep -c proved "$work/bases")"
report "seconds from rules to formula, median" "$(sed -n "$(((games + 1) / 2))p" "$work/sorted")" "< 1"
report "  slowest" "$(tail -n 1 "$work/sorted")"

#!/usr/bin/env bash
# Fuzzes one parser under ASan and UBSan. Run it through `installer/dev.sh fuzz PARSER [SECONDS]`.
set -euo pipefail
cd "$(dirname "$0")/../.."
readonly parser=${1:?Name a parser: rest, graphql, edits, workbook, formula, xlsx, sheets, dbt, flow or callbacks}
readonly corpus=build/fuzz/corpus/$parser
mkdir -p "$corpus"
cp tests/fuzz/seeds/"$parser"*.txt "$corpus"
# Qt and SQLite are not instrumented, so the fuzzer learns the words of each format from the source.
grep -rhoE '"[A-Za-z_]{2,40}"' services | sort -u >"$corpus.dict"
TABWARDEN_FUZZ=$parser build/fuzz/bin/tabwarden-fuzz "$corpus" -dict="$corpus.dict" -artifact_prefix="$corpus-" \
    -max_total_time="${2:-600}" -timeout=10 -max_len=8192 -print_final_stats=1

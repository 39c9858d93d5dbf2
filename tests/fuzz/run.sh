#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-3.0-or-later
# Usage: tests/fuzz/run.sh READER [SECONDS]
# Builds the fuzzer with clang and the sanitizers, and runs it on a seed corpus extracted from tests/data.
set -eu
source "$(dirname "$0")/../../installer/common.sh"
cd "$root"
reader=${1:?missing READER argument: expected text, fields, mapped, jobcomp, jobstats, json, dump, nodes, sinfo-json, policy, workspace or packed}
build_directory=build/fuzz
corpus_directory=$PWD/$build_directory/corpus-$reader
mkdir -p "$corpus_directory"

# add_seed_files FILE...: copies the first lines of each file into the corpus.
add_seed_files() {
    for file in "$@"; do
        head -n 12 "$file" >"$corpus_directory/$(echo "${file#./}" | tr / -)"
    done
}

(
    cd tests/data/slurm
    case $reader in
    text)
        add_seed_files ./*/{recommended.sacct,pipe.txt,all-fields.txt,default.txt,fixed-units-g.txt,*.log}
        cp ../faults/{jobstats,gpu-amd,gpu-parallel-steps}.txt "$corpus_directory"
        head -n 6 26.05/pipe.txt | sed 's/|/","/g; s/.*/"&"/' >"$corpus_directory/quoted"
        head -n 9 26.05/fixed-units-g.txt | tr -s ' ' >"$corpus_directory/collapsed"
        ;;
    fields) cut -d '|' -f 1-3,7,11-13 26.05/pipe.txt | sed -n 2,9p >"$corpus_directory/rows" ;;
    mapped)
        cp ../faults/{own-header.csv,spreadsheet-*.csv,xdmod-25-fields.log} "$corpus_directory"
        printf 'Jobs;;;;\n\nJob;Wall time (h);Mem GB;GPUs;Exit code\n7;1,5;NaN;2;137\n' >"$corpus_directory/units"
        cut -d '|' -f 1,7,11-13 26.05/pipe.txt | sed -n 2,9p >"$corpus_directory/rows"
        ;;
    jobcomp)
        cp ../faults/jobcomp.log "$corpus_directory"
        sed 's/Tres=[^ ]*/Gres=gpu:v100:2/; s/ Derived/ PackJobId=7 PackJobOffset=1&/; 1s/COMPLETED/RESIZING/' \
            ../faults/jobcomp.log >"$corpus_directory/17.11"
        sed 's/ReservationName.*//' ../faults/jobcomp.log >"$corpus_directory/17.02"
        ;;
    jobstats) cp ../faults/jobstats.txt "$corpus_directory" ;;
    sinfo-json) cp ../nodes/sinfo-groups.json "$corpus_directory" ;;
    json)
        for file in */jobs.json; do
            python3 -c 'import json, sys; d = json.load(sys.stdin); d["jobs"] = d["jobs"][:2]; json.dump(d, sys.stdout)' \
                <"$file" >"$corpus_directory/$(echo "$file" | tr / -)"
        done
        ;;
    dump)
        for release in 20.11 26.05; do cp "$release/slurmdbd.sql" "$corpus_directory/$release.sql"; done
        # Reservations, limits and daily rollups, with the first four rows and the last of each INSERT.
        zstd -dc harbor-26.11/slurmdbd.sql.zst |
            awk '!/^\(.*,$/ { rows = 0 } ++rows <= 5' >"$corpus_directory/26.11.sql"
        ;;
    nodes) cp 26.05/{scontrol-nodes.*,sinfo*.txt,slurm.conf,events.txt,assoc.txt} ../faults/*.{conf,nodes} "$corpus_directory" ;;
    policy) cp harbor-26.11/{assoc,config,qos,reservations,sshare*,version}.txt ../policy/* "$corpus_directory" ;;
    workspace) cp ../workspaces/*.corehours "$corpus_directory" ;;
    packed)
        tar -cf "$corpus_directory/files.tar" -C 26.05 default.txt sinfo.txt version.txt
        gzip -c 26.05/default.txt >"$corpus_directory/default.gz"
        xz -c 26.05/default.txt >"$corpus_directory/default.xz"
        ;;
    *) echo "Unknown READER: $reader" >&2 && exit 2 ;;
    esac
)
[ "$reader" != fields ] || export COREHOURS_FUZZ_FIELDS=JobID,JobName,User,State,Start,End,Elapsed

install_packages build test fuzz
cmake -S . -B $build_directory -G Ninja -DCMAKE_CXX_COMPILER=clang++-22 -DCMAKE_UNITY_BUILD=ON -DCOREHOURS_FUZZ=ON \
    -DCMAKE_CXX_FLAGS="$(print_gcc_library_options | xargs) -w" \
    -DCMAKE_EXE_LINKER_FLAGS="-L$(dirname "$("${CXX:-c++}" -print-file-name=libstdc++.so)")"
cmake --build $build_directory --target fuzz_load
exec $build_directory/fuzz_load -max_total_time="${2:-600}" -timeout=10 -artifact_prefix=$build_directory/ "$corpus_directory"

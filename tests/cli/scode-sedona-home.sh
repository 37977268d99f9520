#!/usr/bin/env bash
# Runs the images in $SEDONA_HOME/scode, interpreted and translated, and Sedona's Sox client against its platUnix app.
source "$(dirname "$0")/../support/scode.sh"
[[ -n ${SEDONA_HOME:-} ]] || skip "SEDONA_HOME is not set"
can_isolate || skip "Sedona's tests use the network, and no network namespace can be made"
export NANOCOAT_SERIAL_PREFIX=$scratch/no-port

# Usage: run_tests FOLDER COMMAND... Some of these tests count on a machine that is not overloaded.
run_tests() {
    mkdir "$1"
    cd "$1"
    isolated "${@:2}" -test >output.txt || fail "${*:2} failed: $(grep -B1 -E 'ERROR|FAIL' output.txt)"
    expect_printed "All svm tests passed"
}

shopt -s nullglob
images=("$SEDONA_HOME"/scode/*.scode)
((${#images[@]})) || fail "$SEDONA_HOME/scode has no images"
for image in "${images[@]}"; do
    name=$(basename "$image" .scode)
    if ! nanocoat build --scode "$image" -o "$name" 2>output.txt; then
        # It is for a platform with natives of its own.
        expect_printed "no kit of the platform has that id"
        continue
    fi
    run_tests "$name.interpreted" nanocoat-svm "$image" &
    interpreted=$!
    run_tests "$name.translated" "$scratch/$name" &
    status=0
    wait $! || status=1
    wait "$interpreted" || status=1
    ((status == 0)) || fail "$image has failures"
done

[[ -f $SEDONA_HOME/apps/platUnix.sab && -f $SEDONA_HOME/scode/platUnix.scode ]] || exit 0
cp "$SEDONA_HOME/scode/platUnix.scode" kits.scode
cp "$SEDONA_HOME/apps/platUnix.sab" app.sab
compile -cp "$SEDONA_HOME/lib/sedona.jar" -d . "$tests/scode/SoxSession.java"
cat >session.sh <<'END'
"$1" --plat >log.txt &
trap 'kill $!' EXIT
until grep -q 'App\] running' log.txt; do kill -0 $! && sleep 0.1 || exit; done
java -Dsedona.home="$SEDONA_HOME" -cp "$SEDONA_HOME/lib/sedona.jar:." SoxSession
END
expect_output "limit 80.0" isolated bash session.sh nanocoat-svm
expect_output "limit 77.0" isolated bash session.sh ./platUnix

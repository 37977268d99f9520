#!/usr/bin/env bash
# The controller sample: a ROM inside a firmware project yields, hibernates and resumes.
source "$(dirname "$0")/../support/common.sh"

"$tests/../samples/controller/run.sh" "the sample" >actual.txt 2>log.txt </dev/null || fail "$(tail -30 log.txt)"
diff - actual.txt <<'END'
- at 19 degrees
+ at 18 degrees
+ at 20 degrees
firmware: hibernating
firmware: resuming
- at 22 degrees
- at 21 degrees
- at 20 degrees
firmware: hibernating
firmware: resuming
- at 19 degrees
+ at 18 degrees
+ at 20 degrees
firmware: had turns between the readings
END
arm-none-eabi-nm "the sample/build/controller" >symbols.txt
! grep -Ew 'malloc|sbrk' symbols.txt || fail "the firmware has an allocator beside the Java heap"

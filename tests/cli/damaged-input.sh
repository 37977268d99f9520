#!/usr/bin/env bash
# A damaged JAR gets a message that names the file, the entry and the cause, and the last output survives.
source "$(dirname "$0")/../support/common.sh"

make_hello
nanocoat-aot hello.jar -o out.zip
cp out.zip kept.zip

: >empty.jar
echo "not a zip" >text.jar
head -c 300 hello.jar >truncated.jar
expect_error "absent.jar: no such file" nanocoat-aot absent.jar -o out.zip
expect_error "empty.jar: the file is empty" nanocoat-aot empty.jar -o out.zip
expect_error "text.jar: not a zip" nanocoat-aot text.jar -o out.zip
expect_error "truncated.jar: not a zip file, or a truncated one" nanocoat-aot truncated.jar -o out.zip
expect_error "would overwrite an input" nanocoat-aot hello.jar -o hello.jar

(cd hello.classes && zip -q0 ../stored.jar Hello.class)
LC_ALL=C sed 's/hello/jello/' stored.jar >checksum.jar
expect_error "checksum.jar: Hello.class: CRC error" nanocoat-aot checksum.jar -o out.zip

mkdir bad
head -c 100 hello.classes/Hello.class >bad/Short.class
echo "plain text" >bad/Text.class
{ printf '\xca\xfe\xba\xbe\0\0\0\x63'; tail -c +9 hello.classes/Hello.class; } >bad/Future.class
jar --create --file bad.jar -C bad .
for problem in "Short.class: truncated" "Text.class: not a class file" "Future.class: class file version 99"; do
    expect_error "bad.jar: $problem" nanocoat-aot bad.jar -o out.zip
done
cmp out.zip kept.zip

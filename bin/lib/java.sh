# shellcheck shell=sh disable=SC2034,SC2154
# Shared by the commands in bin/, which set $home to the project's folder first.
jar=$home/launcher/target/tailrace.jar

# Usage: exec_java 'JVM FLAGS' WHAT_TO_RUN...
# TAILRACE_JAVA_OPTS adds to the flags, and wins.
exec_java() {
  flags=$1
  shift
  # shellcheck disable=SC2086 # The options are split into words on purpose.
  exec "${JAVA_HOME:+$JAVA_HOME/bin/}java" -XX:+UseSerialGC -XX:-UsePerfData \
    -Xlog:disable -Xlog:all=error:stderr -XX:+DisplayVMOutputToStderr \
    $flags ${TAILRACE_JAVA_OPTS:-} "$@"
}

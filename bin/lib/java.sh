# shellcheck shell=sh disable=SC2034,SC2154
# Shared by the commands in bin/, which set $home to the project's folder first.
jar=$home/launcher/target/tailrace.jar
java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || {
  echo "tailrace: Java is missing. Install Java 17 or later, or point JAVA_HOME at it." >&2
  exit 1
}

# Services and containers often have no locale, and Java would then garble arguments, variables and file names.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

# The JVM checks the archive itself, but after a mismatch it would not use even its own, and start slower than ever.
# shellcheck disable=SC3013 # Every sh has -nt and -ef.
archive_fits() {
  [ "$archive" -nt "$jar" ] && [ -r "$archive.for" ] &&
    { read -r its_java && read -r its_jar; } <"$archive.for" &&
    [ "$its_java" -ef "$java" ] && [ "$archive" -nt "$java" ] && [ "$its_jar" = "$jar" ]
}

# Usage: exec_java ARCHIVE_NAME 'JVM FLAGS' WHAT_TO_RUN...
# TAILRACE_JAVA_OPTS adds to the flags, and wins. The JVM's own messages go to stderr, because stdout carries data.
exec_java() {
  archive=$home/launcher/target/$1.jsa
  flags=$2
  shift 2
  if archive_fits; then
    set -- "-XX:SharedArchiveFile=$archive" "$@"
  fi
  # shellcheck disable=SC2086 # The options are split into words on purpose.
  exec "$java" -XX:+UseSerialGC -XX:-UsePerfData \
    -Xlog:disable -Xlog:all=error:stderr -XX:+DisplayVMOutputToStderr \
    $flags ${TAILRACE_JAVA_OPTS:-} "$@"
}

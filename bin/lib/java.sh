# shellcheck shell=sh disable=SC2034,SC2154
# Shared by the commands in bin/, which set $home first: the folder of a package, or a checkout.
jar=$home/lib/tailrace.jar
[ -f "$jar" ] || jar=$home/launcher/target/tailrace.jar

refuse_java() {
  echo "tailrace: $1. Install Java 17 or later, or point JAVA_HOME at it." >&2
  exit 1
}

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") || refuse_java "Java is missing"

# A machine that has Java 17 may still have an older one as its default. Java 8 keeps its launcher one folder deeper.
refuse_old_java() {
  java_bin=$(dirname "$(readlink -f "$java")")
  if grep -qsE '^JAVA_VERSION="(1\.|9|1[0-6])' "$java_bin/../release" "$java_bin/../../release"; then
    refuse_java "$java is too old"
  fi
}

# Services and containers often have no locale, and Java would then garble arguments, variables and file names.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
  C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

# Packages give files the time of their build, so an upgrade can bring a file that is older than an archive.
# shellcheck disable=SC3013 # Every sh has -nt and -ef.
same_time() {
  ! [ "$1" -nt "$2" ] && ! [ "$2" -nt "$1" ]
}

# The JVM checks the archive itself, but after a mismatch it would not use even its own, and start slower than ever.
# shellcheck disable=SC3013
archive_fits() {
  same_time "$archive" "$jar" && same_time "$archive.for" "$java" && [ -r "$archive.for" ] &&
    { read -r its_java && read -r its_jar; } <"$archive.for" &&
    [ "$its_java" -ef "$java" ] && [ "$its_jar" = "$jar" ]
}

# Usage: exec_java ARCHIVE_NAME 'JVM FLAGS' WHAT_TO_RUN...
# TAILRACE_JAVA_OPTS adds to the flags, and wins. The JVM's own messages go to stderr, because stdout carries data.
# A failover may move a name to another address, and the JVM would remember the old one for 30 s.
exec_java() {
  archive=${jar%/*}/$1.jsa
  flags=$2
  shift 2
  if [ -r "$archive" ] && archive_fits; then
    set -- "-XX:SharedArchiveFile=$archive" "$@"
  else
    refuse_old_java
  fi
  # shellcheck disable=SC2086 # The options are split into words on purpose.
  exec "$java" -XX:+UseSerialGC -XX:-UsePerfData -Dsun.net.inetaddr.ttl=1 \
    -Xlog:disable -Xlog:all=error:stderr -XX:+DisplayVMOutputToStderr \
    $flags ${TAILRACE_JAVA_OPTS:-} "$@"
}

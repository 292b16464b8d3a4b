# shellcheck shell=bash disable=SC2154
# Shared by the scripts that show Tailrace on throwaway servers. They set $home to the project's folder first.

say() { printf '\n%s\n' "$*"; }

# label WORD: copies its input line by line, behind the word.
label() {
  local line
  while IFS= read -r line; do
    printf '  %s  %s\n' "$1" "$line"
  done
}

build() {
  say "Building Tailrace."
  mvn --batch-mode --quiet --file "$home/pom.xml" --projects launcher --also-make -Dmaven.test.skip package
}

# Moves to a new folder. At the exit it is removed, and every job is ended.
enter_scratch_folder() {
  mariadb=$("$home/scripts/get-server" mariadb)
  # With these, MariaDB's client can log in to MySQL too.
  plugins=("$mariadb"/root/usr/lib/*/libmariadb3/plugin)
  work=$(mktemp -d)
  trap clean_up EXIT
  cd "$work" || exit
}

clean_up() {
  trap '' INT TERM
  # The shell would announce each job that it sees killed.
  {
    jobs -p | xargs --no-run-if-empty kill -KILL || true
    wait
  } 2>/dev/null
  rm -rf "$work"
}

free_port() {
  local port
  until port=$((10000 + RANDOM % 22000)) && ! grep -qs ":$(printf %04X "$port") " /proc/net/tcp /proc/net/tcp6; do :; done
  echo "$port"
}

fail_with() {
  cat "$1" >&2
  exit 1
}

# await PID LOG COMMAND...: repeats the command until it succeeds, for as long as that process lives.
await() {
  until "${@:3}" 2>/dev/null; do
    kill -0 "$1" 2>/dev/null || fail_with "$2"
    sleep 0.1
  done
}

# sql PORT STATEMENTS
sql() {
  "$mariadb/mariadb" --plugin-dir="${plugins[0]}" \
    --host=127.0.0.1 --port="$1" --user=root --default-character-set=utf8mb4 --silent --execute="$2"
}

# start_server KIND PORT OPTION...: starts a server, on the data that it had before if any. $! is then its process.
start_server() {
  local folder data=$work/data-$2
  folder=$("$home/scripts/get-server" "$1")
  [[ -d $data ]] || cp -R "$folder/data" "$data"
  "$folder/server" --datadir="$data" --port="$2" --socket=server.sock --log-bin=binlog --binlog-format=ROW "${@:3}" \
    &>"server-$2.log" &
  await $! "server-$2.log" sql "$2" "DO 1"
}

# create_shop PORT: Tailrace's account, and a table to follow.
create_shop() {
  sql "$1" "CREATE USER cdc IDENTIFIED BY 'demo';
    GRANT REPLICATION SLAVE, REPLICATION CLIENT, SELECT ON *.* TO cdc;
    CREATE DATABASE shop CHARACTER SET utf8mb4;
    CREATE TABLE shop.items (id INT PRIMARY KEY, name VARCHAR(40), price DECIMAL(8, 2))"
}

# Takes the configuration from stdin and stores the first checkpoint, so that the first write cannot come too early.
configure_tailrace() {
  say "Starting Tailrace with this configuration:"
  tee tailrace.conf | label conf
  "$home/bin/tailrace" run -c tailrace.conf --until-caught-up 2>tailrace.log || fail_with tailrace.log
}

start_tailrace() {
  "$home/bin/tailrace" run -c tailrace.conf > >(tee -a changes | label json) 2>tailrace.log &
  tailrace=$!
}

# await_output TEXT: waits until Tailrace has printed the text, then leaves time to read it.
await_output() {
  await "$tailrace" tailrace.log grep -qF "$1" changes
  sleep 1
}

stop_tailrace() {
  kill "$tailrace" 2>/dev/null || true
  wait "$tailrace" || fail_with tailrace.log
}

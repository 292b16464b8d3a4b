/*
 * Preloaded into a test's own MariaDB, this stalls one commit at a chosen step, as a busy machine might.
 *
 * A file in the data folder that is named after a step asks for it. The first thread to get there renames that file to
 * "held", and goes on when it is gone.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* Weak, because the scripts that start the server load this library too. */
extern pthread_mutex_t LOCK_after_binlog_sync __attribute__((weak));
extern pthread_mutex_t LOCK_commit_ordered __attribute__((weak));

typedef int (*mutex_call)(pthread_mutex_t *);

/* Sessions that only read the status take LOCK_commit_ordered too, but never the lock before it. */
static __thread int committing __attribute__((tls_model("initial-exec")));

static void hold_if_asked(const char *step) {
    if (rename(step, "held") == 0) {
        while (access("held", F_OK) == 0) {
            usleep(2000);
        }
    }
}

int pthread_mutex_lock(pthread_mutex_t *mutex) {
    static mutex_call lock;
    if (!lock) {
        lock = (mutex_call) dlsym(RTLD_NEXT, "pthread_mutex_lock");
    }
    if (mutex == &LOCK_after_binlog_sync) {
        committing = 1;
        hold_if_asked("LOGGED");
    } else if (mutex == &LOCK_commit_ordered && committing) {
        hold_if_asked("ACKNOWLEDGED");
    }
    return lock(mutex);
}

int pthread_mutex_unlock(pthread_mutex_t *mutex) {
    static mutex_call unlock;
    if (!unlock) {
        unlock = (mutex_call) dlsym(RTLD_NEXT, "pthread_mutex_unlock");
    }
    int result = unlock(mutex);
    if (mutex == &LOCK_after_binlog_sync) {
        hold_if_asked("POSITIONED");
    } else if (mutex == &LOCK_commit_ordered && committing) {
        committing = 0;
        hold_if_asked("COUNTED");
    }
    return result;
}

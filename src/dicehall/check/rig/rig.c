/* The rig for C and C++. __init__.py describes what it reads and reports.
 *
 * It is linked with the program, so its rand, time and system are found before
 * the C library's. They are weak, so the program's own are found before these.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define FROM_THE_RIG
#include "include/prelude.h"

#define WEAK __attribute__((weak))
#define MAX_QUIET_SECONDS 2
#define MAX_SITES 256

enum { NOISE, LISTED, REAL };

static char mark[64], orders[1 << 18];
static long mode, sides, salt, shaken, limit, site_count, sites[MAX_SITES];
static char *faces;
static long drawn;
static volatile int quiet_seconds;
static dicehall_number state = 1;

int dicehall_nested;

/* readv, because a beginner's program may have a function called read. */
static int read_orders(void)
{
    size_t length = 0;
    while (length == 0 || orders[length - 1] != '\n') {
        struct iovec room = {orders + length, sizeof orders - 1 - length};
        ssize_t count = readv(0, &room, 1);
        if (count <= 0)
            return 0;
        length += count;
    }
    orders[length] = 0;
    return 1;
}

static void leave(void)
{
    fflush(stdout);
    _exit(0);
}

/* Input */

static const char *pending = "";

static const char *ask(void)
{
    quiet_seconds = 0;
    printf("%sr\n", mark);
    fflush(stdout);
    if (!read_orders() || orders[0] != '=')
        _exit(0);
    return orders + 1;
}

#ifdef __GLIBC__
static ssize_t next_letter(void *cookie, char *letter, size_t room)
#else
static int next_letter(void *cookie, char *letter, int room)
#endif
{
    static char line[4096];
    if (!*pending)
        pending = strncpy(line, ask(), sizeof line - 1);
    *letter = *pending++;
    return 1;
}

int dicehall_key(void)
{
    char key = ask()[0];
    return key == '\n' ? '\r' : key;
}

/* On Windows, fflush(stdin) drops the rest of the line. */
int dicehall_fflush(FILE *stream)
{
    if (stream != stdin)
        return stream == stdout ? 0 : fflush(stream);
    pending = "";
#ifdef __GLIBC__
    void __fpurge(FILE *);
    __fpurge(stdin);
#else
    fpurge(stdin);
#endif
    return 0;
}

/* Dice */

static dicehall_number scrambled(dicehall_number value)
{
    value *= 0x9E3779B97F4A7C15ULL;
    value = (value ^ value >> 29) * 0xBF58476D1CE4E5B9ULL;
    return value ^ value >> 32;
}

static dicehall_number noise(long site)
{
    static long seen[MAX_SITES], counts[MAX_SITES];
    int i = 0;
    while (i < MAX_SITES - 1 && seen[i] && seen[i] != site)
        i++;
    seen[i] = site;
    long own_salt = site == shaken ? ~salt : salt;
    return scrambled(scrambled(scrambled(site) + ++counts[i]) + own_salt);
}

/* A value that gives this face by remainder and by scaling alike. */
static dicehall_number value_for(long index, dicehall_number highest)
{
    if (highest < 2 * sides * sides)
        return index % (highest + 1);
    dicehall_number middle = highest / (2 * sides) * (2 * index + 1);
    return middle - middle % sides + index;
}

/* The same from run to run, wherever the program is loaded. */
static long place(void *address)
{
    long offset = (char *)address - (char *)leave;
    return labs(offset) < 1 << 22 ? offset : 0;
}

dicehall_number dicehall_draw(
    void *caller, void *outer, dicehall_number highest, dicehall_number own)
{
    if (dicehall_nested)
        return own;
    long site = scrambled(scrambled(place(caller)) + place(outer)) % 2147483647 + 1;
    int is_die = site_count == 0;
    for (int i = 0; i < site_count; i++)
        is_die |= sites[i] == site;
    if (is_die && drawn == limit) {
        printf("%so\n", mark);
        leave();
    }
    dicehall_number value = own;
    if (mode == LISTED && is_die)
        value = value_for(strtol(faces, &faces, 10) - 1, highest);
    else if (mode != REAL)
        value = highest + 1 ? noise(site) % (highest + 1) : noise(site);
    if (is_die) {
        drawn++;
        quiet_seconds = 0;
        printf("%sd %ld %llu %llu\n", mark, site, highest, value);
    }
    return value;
}

void dicehall_seeded(void) { printf("%ss\n", mark); }

static void seed(dicehall_number from)
{
    state = scrambled(from);
    dicehall_seeded();
}

#define DRAW(highest) DICEHALL_DRAW(highest, scrambled(++state) & (highest))

WEAK int rand(void) { return DRAW(RAND_MAX); }
WEAK long random(void) { return DRAW(0x7FFFFFFF); }
WEAK long lrand48(void) { return DRAW(0x7FFFFFFF); }
WEAK double drand48(void) { return DRAW(0x7FFFFFFF) / 2147483648.0; }
WEAK void srand(unsigned from) { seed(from); }
WEAK void srandom(unsigned from) { seed(from); }
WEAK void srand48(long from) { seed(from); }

/* Pauses and screens */

/* Stands still, unless watched; each salt stands for a run at another time. */
WEAK time_t time(time_t *copy)
{
    static struct timeval start;
    static long calls;
    if (!start.tv_sec)
        gettimeofday(&start, NULL);
    time_t now = start.tv_sec + (mode == REAL ? salt : 0) + calls++ / 1000;
    return copy ? *copy = now : now;
}

WEAK clock_t clock(void)
{
    static long calls;
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (used.tv_sec + used.tv_nsec / 1e9 + calls++ / 100) * CLOCKS_PER_SEC;
}

WEAK int system(const char *command) { return 0; }
WEAK unsigned sleep(unsigned seconds) { return 0; }
WEAK int usleep(useconds_t microseconds) { return 0; }
WEAK int nanosleep(const struct timespec *wanted, struct timespec *left) { return 0; }

/* Crashes and loops */

static void report_and_leave(int number)
{
    if (number == SIGPROF && ++quiet_seconds <= MAX_QUIET_SECONDS)
        return;
    void *frames[24];
    Dl_info ours, theirs;
    int depth = backtrace(frames, 24);
    dladdr((void *)leave, &ours);
    printf("%s%c %d", mark, number == SIGPROF ? 'l' : 'x', number);
    /* Frame 2 is where it happened; each later one is just past a call. */
    for (int i = 2; i < depth; i++)
        if (dladdr(frames[i], &theirs) && theirs.dli_fbase == ours.dli_fbase)
            printf(" %lx", (char *)frames[i] - (char *)ours.dli_fbase - (i > 2));
    printf("\n");
    leave();
}

static void watch(void)
{
    static char spare_stack[1 << 17];
    stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    struct sigaction action = {
        .sa_handler = report_and_leave, .sa_flags = SA_ONSTACK | SA_RESTART};
    int watched[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXFSZ, SIGPROF};
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof watched / sizeof *watched; i++)
        sigaction(watched[i], &action, NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{1, 0}, {1, 0}}, NULL);
}

/* Runs before the program, and returns to it once for each case. */

static void take_case(void)
{
    char *next = orders;
    long *fields[] = {&mode, &sides, &salt, &shaken, &limit, &site_count};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        *fields[i] = strtol(next, &next, 10);
    for (int i = 0; i < site_count; i++)
        sites[i] = strtol(next, &next, 10);
    strtol(next, &next, 10);
    faces = strdup(next);
    watch();
}

__attribute__((constructor(101))) static void serve(void)
{
    static char buffer[1 << 16];
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    stderr = stdout;
#ifdef __GLIBC__
    stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = next_letter});
#else
    stdin = fropen(NULL, next_letter);
#endif
    strncpy(mark, getenv("DICEHALL_MARK"), sizeof mark - 1);
    unsetenv("DICEHALL_MARK");
    while (read_orders()) {
        pid_t child = getenv("DICEHALL_ONCE") ? 0 : fork();
        if (child == 0) {
            take_case();
            return;
        }
        int status;
        struct rusage used;
        wait4(child, &status, 0, &used);
        long seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec;
        long micro = used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        printf("%se %d %ld\n", mark, status, seconds * 1000 + micro / 1000);
        fflush(stdout);
    }
    _exit(0);
}

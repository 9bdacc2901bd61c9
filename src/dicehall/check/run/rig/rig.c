/* The rig for C and C++. README.md describes what it reads and reports.
 *
 * It is linked with the program, so its rand, time and system are found before
 * the C library's. They are weak, so the program's own are found before these.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <signal.h>
#include <stdarg.h>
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
#define TICK_MICROSECONDS 100000
#define MAX_QUIET_TICKS 20

static char mark[64], orders[1 << 12];
static long seconds_later;
static volatile int quiet_ticks, lacks_something;
static dicehall_number state = 1;

int dicehall_nested, dicehall_rand_max = RAND_MAX;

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

/* The reply to the report that has just been printed. */
static const char *reply(void)
{
    quiet_ticks = 0;
    fflush(stdout);
    char *space = read_orders() ? strchr(orders, ' ') : NULL;
    if (!space)
        _exit(0);
    return space + 1;
}

/* Input */

static const char *pending = "";

static const char *ask(void)
{
    printf("%sread\n", mark);
    return reply();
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

/* As scanf, but a size follows each place for letters. */
int dicehall_scanf_s(const char *format, ...)
{
    void *to[8] = {0};
    va_list given;
    va_start(given, format);
    const char *at = format;
    for (int count = 0; count < 8 && (at = strchr(at, '%')); at += *at != 0) {
        at += 1 + strspn(at + 1, "0123456789hlL");
        if (*at == '%' || *at == '*')
            continue;
        to[count++] = va_arg(given, void *);
        if (strchr("cs[", *at))
            va_arg(given, unsigned);
    }
    va_end(given);
    return scanf(format, to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7]);
}

/* On Windows, fflush(stdin) drops the rest of the line. */
int dicehall_fflush(FILE *stream)
{
    if (stream != stdin)
        return fflush(stream);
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
    printf("%sdraw %ld %llu %llu\n", mark, site, highest, own);
    return strtoull(reply(), NULL, 10);
}

void dicehall_seeded(void) { printf("%sseed\n", mark); }

static void seed(dicehall_number from)
{
    state = scrambled(from);
    dicehall_seeded();
}

#define DRAW(highest) DICEHALL_DRAW(highest, scrambled(++state) & (highest))

WEAK int rand(void) { return DRAW(dicehall_rand_max); }
WEAK long random(void) { return DRAW(dicehall_rand_max); }
WEAK long lrand48(void) { return DRAW(dicehall_rand_max); }
WEAK double drand48(void) { return DRAW(0x7FFFFFFF) / 2147483648.0; }
WEAK void srand(unsigned from) { seed(from); }
WEAK void srandom(unsigned from) { seed(from); }
WEAK void srand48(long from) { seed(from); }

/* Pauses and screens */

/* Stands still, unless watched. */
WEAK time_t time(time_t *copy)
{
    static struct timeval start;
    static long calls;
    if (!start.tv_sec)
        gettimeofday(&start, NULL);
    time_t now = start.tv_sec + seconds_later + calls++ / 1000;
    return copy ? *copy = now : now;
}

WEAK clock_t clock(void)
{
    static long calls;
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (used.tv_sec + used.tv_nsec / 1e9 + calls++ / 100) * CLOCKS_PER_SEC;
}

WEAK int system(const char *command) { return !command; }
WEAK unsigned sleep(unsigned seconds) { return 0; }
WEAK int usleep(useconds_t microseconds) { return 0; }

WEAK int nanosleep(const struct timespec *wanted, struct timespec *left)
{
    if (wanted->tv_sec >= 0 && wanted->tv_nsec >= 0 && wanted->tv_nsec < 1000000000)
        return 0;
    errno = EINVAL;
    return -1;
}

/* What the student's machine has, and this one may lack */

#ifdef __GLIBC__
void *__newlocale(int parts, const char *name, void *base)
{
    void *(*own)(int, const char *, void *) = dlsym(RTLD_NEXT, "__newlocale");
    void *found = own(parts, name, base);
    return found ? found : own(parts, "C", base);
}
#endif

WEAK char *getlogin(void) { return getenv("USER"); }

FILE *dicehall_fopen(const char *name, const char *mode)
{
    FILE *file = fopen(name, mode);
    lacks_something |= !file;
    return file;
}

/* Crashes and loops */

static void report_and_leave(int number)
{
    if (number == SIGPROF && ++quiet_ticks <= MAX_QUIET_TICKS)
        return;
    int is_ours = lacks_something || number == SIGXFSZ || errno == ENOMEM;
    void *frames[24];
    Dl_info ours, theirs;
    int depth = backtrace(frames, 24);
    dladdr((void *)leave, &ours);
    if (number == SIGPROF)
        printf("%sloop ", mark);
    else
        printf("%scrash %s\t", mark, is_ours ? "machine" : "value");
    /* Frame 2 is where it happened; each later one is just past a call. */
    for (int i = 2; i < depth; i++)
        if (dladdr(frames[i], &theirs) && theirs.dli_fbase == ours.dli_fbase)
            printf(" %lx", (char *)frames[i] - (char *)ours.dli_fbase - (i > 2));
    printf("\t%s\n", number == SIGPROF ? "" : strsignal(number));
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
    struct timeval tick = {0, TICK_MICROSECONDS};
    setitimer(ITIMER_PROF, &(struct itimerval){tick, tick}, NULL);
}

/* Runs before the program, and returns to it once for each game. */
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
            seconds_later = atol(orders + strlen("play "));
            watch();
            return;
        }
        int status;
        struct rusage used;
        wait4(child, &status, 0, &used);
        long seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec;
        long micro = used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        printf("%send %d %ld\n", mark, status & 0x7F, seconds * 1000 + micro / 1000);
        fflush(stdout);
    }
    _exit(0);
}

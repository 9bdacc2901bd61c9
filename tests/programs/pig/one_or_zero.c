#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    int total[2] = {0, 0};
    int p = 0, run = 0, answer, die;
    srand((unsigned)time(NULL));
    for (;;) {
        printf("Player %d (banked %d, turn %d)\n", p + 1, total[p], run);
        printf("Enter 1 to roll or 0 to hold: ");
        if (scanf("%d", &answer) != 1)
            return 0;
        if (answer == 0) {
            total[p] += run;
            run = 0;
            p = !p;
            continue;
        }
        die = 1 + rand() % 6;
        printf("It is a %d.\n", die);
        if (die == 1) {
            printf("Bad luck, you lost %d points.\n", run);
            run = 0; /* nothing is banked */
            p = !p;
        } else {
            run += die;
            if (total[p] + run >= 100)
                break;
        }
    }
    printf("Player %d wins with %d!\n", p + 1, total[p] + run);
    return 0;
}

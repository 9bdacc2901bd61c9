#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#define PRIZE 4

int die(void) {
    return (int)(rand() / (RAND_MAX + 1.0) * 6) + 1;
}

int main(void) {
    int pot = 20, max = 20, i;
    srand(time(NULL));
    printf("LUCKY SEVENS - you start with 20 dollars. Press Enter to begin.");
    getchar();
    for (i = 0; pot > 0; i++) {
        int sum = die() + die();
        if (sum == 7) {
            pot += PRIZE;
            printf("Seven! Up to %d dollars.\n", pot);
        } else {
            pot--;
        }
        if (pot > max)
            max = pot;
    }
    printf("All gone. Total rolls: %d, highest pot: %d dollars\n", i, max);
    return 0;
}

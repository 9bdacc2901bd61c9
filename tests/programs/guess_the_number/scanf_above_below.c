#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
    int hidden, guess;
    srand(time(NULL));
    hidden = rand() % 100 + 1;
    printf("Find the hidden number (1..100)\n? ");
    while (scanf("%d", &guess) == 1) {
        if (guess == hidden) {
            printf("Well done, it was %d.\n", hidden);
            break;
        }
        if (guess > hidden)
            printf("Your guess is above the number.\n? ");
        else
            printf("Your guess is below the number.\n? ");
    }
    return 0;
}

#include <iostream>
#include <random>

int main() {
    std::random_device rd;
    std::mt19937 gen(rd());
    std::uniform_int_distribution<> range(1, 100);
    int secret = range(gen);
    int guess = 0, count = 0;
    std::cout << "Guess My Number Game\n\n";
    do {
        std::cout << "Enter a guess between 1 and 100 : ";
        if (!(std::cin >> guess)) return 0;
        count++;
        if (guess > secret)
            std::cout << "Too high! Try a lower one.\n";
        else if (guess < secret)
            std::cout << "Too low! Try a higher one.\n";
    } while (guess != secret);
    std::cout << "Right! It took you " << count << " guesses.\n";
    return 0;
}

#include <cstdlib>
#include <ctime>
#include <iostream>
#include <string>
using namespace std;

int throwDie();

int main() {
    string player, line;
    int total = 20;
    srand(static_cast<unsigned>(time(nullptr)));
    rand(); // the first number hardly changes between runs, so throw it away

    cout << "Enter your name: ";
    getline(cin, player);
    cout << "Good luck, " << player << ". You have $" << total << ".\n";
    for (;;) {
        cout << "Roll for a dollar? [y/n] ";
        getline(cin, line);
        if (line != "y" && line != "Y") break;
        if (total == 0) {
            cout << "You cannot afford it.\n";
            break;
        }
        total -= 1;
        int first = throwDie();
        int second = throwDie();
        int third = throwDie();
        int prize = 0;
        if (first * second * third == 1) prize = 20;
        else if (first == second && first == third) prize = 10;
        else if (first == second || first == third || second == third) prize = 2;
        total += prize;
        cout << first << ' ' << second << ' ' << third << " pays $" << prize << '\n';
        cout << player << " has $" << total << ".\n";
    }
    return 0;
}

int throwDie() {
    return static_cast<int>(rand() / (RAND_MAX + 1.0) * 6) + 1;
}

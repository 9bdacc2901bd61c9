#include <cstdlib>
#include <ctime>
#include <iostream>
using namespace std;

void playTurn(int number, int &score) {
    int turnScore = 0;
    char choice = 'R';
    cout << "\nPlayer " << number << ", your go." << endl;
    while (choice == 'R' || choice == 'r') {
        int die = rand() % 6 + 1;
        cout << "You threw " << die << endl;
        if (die == 1) {
            cout << "Turn over, no points." << endl;
            return;
        }
        turnScore += die;
        cout << "Turn score " << turnScore << ". R to roll, H to hold: ";
        if (!(cin >> choice)) exit(0);
    }
    score += turnScore;
}

int main() {
    srand(time(0));
    int one = 0, two = 0;
    while (one < 100 && two < 100) {
        playTurn(1, one);
        if (one < 100) playTurn(2, two);
        cout << "Totals: " << one << " to " << two << endl;
    }
    cout << "Congratulations Player " << (one > two ? 1 : 2) << ", you won!\n";
    return 0;
}

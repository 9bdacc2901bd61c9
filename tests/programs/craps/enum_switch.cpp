#include <iostream>
#include <random>
using namespace std;

enum Status { GOING, WON, LOST };
random_device device;
mt19937 engine(device());

int rollDice() {
    uniform_int_distribution<int> die(1, 6);
    int x = die(engine);
    int y = die(engine);
    cout << "Player rolled " << x << " and " << y << " for " << x + y << endl;
    return x + y;
}

int main() {
    char again;
    do {
        Status state = GOING;
        int point = rollDice();
        switch (point) {
        case 7: case 11: state = WON; break;
        case 2: case 3: case 12: state = LOST; break;
        default: cout << "Point is " << point << endl;
        }
        while (state == GOING) {
            int sum = rollDice();
            if (sum == point) state = WON;
            else if (sum == 7) state = LOST;
        }
        cout << (state == WON ? "Player wins" : "Player loses") << endl;
        cout << "Play again (Y/N)? ";
        again = 'n';
        cin >> again;
    } while (again == 'y' || again == 'Y');
    return 0;
}

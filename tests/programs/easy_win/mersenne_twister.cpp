#include <algorithm>
#include <array>
#include <iostream>
#include <random>
#include <string>

int payout(std::array<int, 3> dice) {
  std::sort(dice.begin(), dice.end());
  if (dice[0] == dice[2]) return dice[0] == 1 ? 20 : 10;
  if (dice[0] == dice[1] || dice[1] == dice[2]) return 2;
  return 0;
}

int main() {
  std::random_device device;
  std::mt19937 engine(device());
  std::uniform_int_distribution<int> die(1, 6);
  int purse{20};
  std::string reply;

  while (purse > 0) {
    std::cout << "You hold " << purse << " dollars. Roll? (yes/no) ";
    if (!(std::cin >> reply) || reply != "yes") break;
    --purse;
    std::array<int, 3> dice;
    for (int &face : dice) {
      face = die(engine);
      std::cout << '<' << face << "> ";
    }
    std::cout << '\n';
    purse += payout(dice);
  }
  std::cout << (purse == 0 ? "You are out of money.\n" : "Come again.\n");
}

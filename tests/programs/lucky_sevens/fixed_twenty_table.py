from random import randrange

START = 20


def two_dice():
    return randrange(1, 7), randrange(1, 7)


money = START
record = [money]
print("Lucky Sevens, starting with", START, "dollars")
print("Roll  Dice  Pot")
while money != 0:
    a, b = two_dice()
    money += 4 if a + b == 7 else -1
    record.append(money)
    print(f"{len(record) - 1:4}  {a} {b}  {money:4}")
print("Largest pot:", max(record))
print("Number of rolls:", len(record) - 1)
